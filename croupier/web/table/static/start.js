// Opens the screen that the address names, or the PIN pad in front of it.

import { loadWords } from "/common/words.js";
import { arrive, passHeaders } from "./tab.js";

const SCREENS = { "/": ["console", "croupier"], "/display": ["display", "display"], "/closing": ["closing", "croupier"], "/review": ["review", "supervisor"], "/setup": ["setup", "supervisor"], "/connections": ["connections", "supervisor"] };
const [name, role] = SCREENS[location.pathname];
await arrive(role);
const session = await (await fetch("/api/session", { headers: passHeaders() })).json();
if (role === "display" && session.has_pins && session.role) await fetch("/api/session/display", { method: "PUT" });
await loadWords();

const { may } = await import("./link.js");
const screen = may(session, role) ? name : "gate";
document.body.id = `${screen}-screen`;
(await import(`./${screen}.js`)).open({ ...session, needs: role });
