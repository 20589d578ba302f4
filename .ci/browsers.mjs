// Looks in every page's scripts and styles for what the oldest browsers that we serve lack, by MDN's data.
// It goes by names, so a member is reported only if every interface that has one of that name is too new.
// A feature that is reached through `?.`, or that is listed in DONE_WITHOUT, is taken to have a fallback.

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

const OLDEST = { safari_ios: "15.5", chrome: "108", firefox: "121" };
/** Each with what an old browser does instead. */
const DONE_WITHOUT = {
  "navigator.wakeLock": "the page plays a silent video, or says to turn auto-lock off",
  "@page": "the printer's own margins",
  "print-color-adjust": "no backgrounds on paper",
  "text-wrap": "lines of uneven length",
  "user-select": "text can be selected",
};
/** What a style sheet may use if it also has an `@supports` rule about containers. */
const OF_CONTAINERS = /^(container|cq)/;

const versionOf = (text) => {
  const [major, minor = 0] = text.replace("≤", "").split(".").map(Number);
  return major * 100 + minor;
};

function has(browser, feature) {
  const statements = [feature.__compat?.support[browser] ?? { version_added: "0" }].flat();
  const plain = statements.filter(
    (each) => each.version_added && !(each.flags || each.prefix || each.alternative_name),
  );
  return plain.some((each) => versionOf(each.version_added) <= versionOf(OLDEST[browser]));
}

/** The browsers that have none of the features that a name may stand for. */
const lacking = (features) => Object.keys(OLDEST).filter((browser) => !features.some((each) => has(browser, each)));

const interfaces = { ...data.api, ...data.javascript.builtins };
const members = new Map();
for (const each of Object.values(interfaces)) {
  for (const [key, member] of Object.entries(each)) {
    const name = key.replace("_static", "");
    members.set(name, [...(members.get(name) ?? []), member]);
  }
}
const OBJECTS = { navigator: "Navigator", screen: "Screen", document: "Document", crypto: "Crypto" };
const { regular_expressions: patterns } = data.javascript;

/** For each kind of file: how a name is found, and the features that it may stand for. */
const SOUGHT = {
  js: [
    [
      /\b([A-Z]\w+)\.(\w+)\b(?!\?\.)/g,
      (owner, name) => [interfaces[owner]?.[`${name}_static`] ?? interfaces[owner]?.[name]],
    ],
    [/\b(navigator|screen|document|crypto)\.(\w+)\b(?!\?\.)/g, (owner, name) => [interfaces[OBJECTS[owner]][name]]],
    [/\bnew ([A-Z]\w+)/g, (name) => [interfaces[name]]],
    [/(?<![.\w])([a-z]+[A-Z]\w+)(?=\()/g, (name) => [data.api[name] ?? data.api.Window[name]]],
    [/(?<=[\w)\]]\.)(\w+)(?=\()/g, (name) => members.get(name) ?? []],
    [/\b(aria[A-Z]\w+|inert|popover)\b/g, (name) => members.get(name) ?? []],
    [/\.(?:keys|values|entries)\(\)\s*\.(\w+)(?=\()/g, (name) => [interfaces.Iterator[name]]],
    [/\bstatic \{/g, () => [data.javascript.classes.static.initialization_blocks]],
    [/\(\?<[=!]/g, () => [patterns.lookbehind_assertion]],
  ],
  css: [
    [/(?<=[{;]\s*)([a-z][a-z-]+)(?=:\s)/g, (name) => [data.css.properties[name]]],
    [/@([a-z-]+)/g, (name) => [data.css["at-rules"][name]]],
    [/(?<=\S)::?([a-z-]+)/g, (name) => [data.css.selectors[name]]],
    [/\b([a-z-]+)(?=\()/g, (name) => [data.css.types[name] ?? data.css.types.color[name]]],
    [/(?<=\d)cq(?:[whib]|min|max)\b/g, () => [data.css.types.length.container_query_length_units]],
    [/&/g, () => [data.css.selectors.nesting]],
    [/\((?:width|height) ?[<>]/g, () => [data.css["at-rules"].media.range_syntax]],
  ],
};

function* findings(file) {
  const text = readFileSync(file, "utf8").replace(/\/\*[\s\S]*?\*\/|^\s*\/\/.*/gm, (comment) =>
    comment.replace(/./g, " "),
  );
  const knowsContainers = /@supports (not )?\(container/.test(text);
  for (const [pattern, featuresOf] of SOUGHT[file.split(".").at(-1)] ?? []) {
    for (const { 0: found, 1: one, 2: other, index } of text.matchAll(pattern)) {
      const features = featuresOf(one, other).filter((each) => each?.__compat);
      const hasFallback = Object.hasOwn(DONE_WITHOUT, found) || (knowsContainers && OF_CONTAINERS.test(found));
      const browsers = features.length && !hasFallback ? lacking(features) : [];
      const old = browsers.map((browser) => `${browser} ${OLDEST[browser]}`).join(", ");
      if (old) yield `${file}:${text.slice(0, index).split("\n").length}: ${found} is not in ${old}`;
    }
  }
}

const folder = process.argv[2] ?? "croupier";
const files = readdirSync(folder, { recursive: true }).filter((name) => /\.(js|css)$/.test(name));
// A method of our own may share its name with a new one.
const source = files.map((name) => readFileSync(`${folder}/${name}`, "utf8")).join("\n");
for (const [, name] of source.matchAll(/^\s*(?:async |function )*(\w+)\(.*\) \{$/gm)) members.delete(name);
const found = files.flatMap((name) => [...findings(`${folder}/${name}`)]);
for (const line of found) console.error(line);
process.exitCode = found.length ? 1 : 0;
