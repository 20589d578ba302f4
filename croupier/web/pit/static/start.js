// Opens the pit, or the sign-in in front of it.

import { guardTaps } from "/common/taps.js";
import { loadWords } from "/common/words.js";

await loadWords();
guardTaps();
const session = await (await fetch("/api/session")).json();
if (session.may_watch) (await import("./frame.js")).open(session);
else (await import("./gate.js")).open(session);
