// Opens the screen that the address names, or the PIN pad in front of it.

import { loadWords } from "/common/words.js";

const SCREENS = { "/": ["console", "croupier"], "/display": ["display", "display"], "/closing": ["closing", "croupier"], "/review": ["review", "supervisor"], "/setup": ["setup", "supervisor"] };
const [name, role] = SCREENS[location.pathname];
// A supervisor who has borrowed a tablet leaves no rights on it, by whatever way he goes back.
if (role !== "supervisor") await fetch("/api/session?role=supervisor", { method: "DELETE" });
const session = await (await fetch("/api/session")).json();
await loadWords();

const { may } = await import("./link.js");
const screen = may(session, role) ? name : "gate";
document.body.id = `${screen}-screen`;
(await import(`./${screen}.js`)).open({ ...session, needs: role });
