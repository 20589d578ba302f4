// One page serves both roles, and its address says which.

import { loadWords } from "/common/words.js";
import { game } from "./game.js";

const role = location.pathname.startsWith("/instructor") ? "instructor" : "trainee";
document.body.className = role;
await loadWords(navigator.language, game);
await import(`./${role}.js`);
