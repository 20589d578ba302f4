// One page serves both roles, and its address says which.

const role = location.pathname.startsWith("/instructor") ? "instructor" : "trainee";
document.body.className = role;
await import(`./${role}.js`);
