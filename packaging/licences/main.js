// Fails if a dependency's licence is not allowed. Given the names of programs, it also prints their third-party notices.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { argv, exit, stderr, stdout } from "node:process";
import { isAllowed } from "./allowed.js";

/** @typedef {{ name: string, licence: string, folder: string, source?: string, authors?: string[] }} Dependency */

const LICENCE_FILE = /^(licen[cs]e|unlicense|copying|copyright|notice)(?!.*\.(rs|[cm]?[jt]s|map)$)/i;
const PREFACE = `Third-party notices

Filewright holds Rust's standard library (MIT OR Apache-2.0) and the works below, all unchanged. The source of each is
published under its name and version. Where a work has no licence file of its own, the standard text applies; see
LICENSE-MIT and LICENSE-APACHE for the terms.
`;

const read = (/** @type {string} */ path) => readFileSync(path, "utf8");
const cargo = (/** @type {string[]} */ ...words) =>
  execFileSync("cargo", [...words, "--locked", "--quiet"], { encoding: "utf8", maxBuffer: Infinity });

/** @returns {Dependency[]} Those of every platform, with the ones for building and testing. */
function crates() {
  const dependencies = [];
  for (const crate of JSON.parse(cargo("metadata", "--format-version=1")).packages) {
    if (!crate.source) continue;
    const { name, version, license, manifest_path, repository, authors } = crate;
    const folder = dirname(manifest_path);
    dependencies.push({ name: `${name} v${version}`, licence: license ?? "", folder, source: repository, authors });
  }
  return dependencies;
}

/** @returns {Dependency[]} Those that the window's pages are made of, fonts included. */
function modules() {
  return Object.entries(JSON.parse(read("package-lock.json")).packages)
    .filter(([folder, { dev, devOptional }]) => folder && !dev && !devOptional)
    .map(([folder, { version, license }]) => ({
      name: `${folder.split("node_modules/").at(-1)} v${version}`,
      licence: license ?? "",
      folder,
    }));
}

/** Looks into folders too, because a crate may hold a C library with a licence of its own. */
function licenceTexts(/** @type {string} */ folder) {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((path) => join(folder, path))
    .filter((path) => LICENCE_FILE.test(basename(path)) && statSync(path).isFile())
    .sort()
    .map((path) => read(path).replaceAll("\r", "").trim());
}

/** Lists the works, and then each distinct text once. */
function notices(/** @type {Dependency[]} */ dependencies) {
  /** @type {Map<string, { text: string, names: Set<string> }>} */
  const texts = new Map();
  const works = dependencies.map(({ name, licence, folder, source, authors }) => {
    for (const text of licenceTexts(folder)) {
      const words = text.replace(/\s+/g, " ");
      texts.set(words, { text, names: (texts.get(words)?.names ?? new Set()).add(name) });
    }
    return [`${name}: ${licence}`, authors?.join(", "), source].filter(Boolean).join("\n  ");
  });
  const rule = "=".repeat(80);
  const sections = [...texts.values()].map(({ text, names }) => ["", rule, ...names, rule, "", text].join("\n"));
  return [PREFACE, ...works, ...sections, ""].join("\n");
}

const [rust, npm, programs] = [crates(), modules(), argv.slice(2)];
const refused = [...rust, ...npm].filter(({ licence }) => !isAllowed(licence));
for (const { name, licence } of refused) stderr.write(`${name} has a licence that is not allowed: ${licence || "none"}\n`);
if (refused.length) exit(1);

if (programs.length) {
  const roots = programs.map((program) => `--package=${program}`);
  const linked = new Set(cargo("tree", ...roots, "--edges=normal,no-proc-macro", "--prefix=none").match(/^\S+ \S+/gm));
  stdout.write(notices([...rust.filter(({ name }) => linked.has(name)), ...(programs.includes("filewright-studio") ? npm : [])]));
}
