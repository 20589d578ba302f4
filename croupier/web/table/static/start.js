// Opens the screen that the address names, or the PIN pad in front of it.

const SCREENS = { "/": ["console", "croupier"], "/display": ["display", "display"], "/review": ["review", "supervisor"], "/setup": ["setup", "supervisor"] };
const [name, role] = SCREENS[location.pathname];
const session = await (await fetch("/api/session")).json();

// The other modules take their words from this as they load, so it is settled before any is imported.
const wanted = new URLSearchParams(location.search).get("language") ?? localStorage.getItem("chosen-language");
document.documentElement.lang = ["en", "fr"].includes(wanted) ? wanted : session.language;
localStorage.setItem("language", document.documentElement.lang);

const { may } = await import("./link.js");
const screen = may(session, role) ? name : "gate";
document.body.id = `${screen}-screen`;
(await import(`./${screen}.js`)).open({ ...session, needs: role });
