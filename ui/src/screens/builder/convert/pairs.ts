import { cellsOf } from "../../history/record";
import { isFields } from "../draft/adopt";

/** The keys that lead to a value of a record. A table's column is a path of one. */
export type ColumnPath = string[];

/** A column of the output, and where in the record its value is. */
export type Pair = { name: string; path: ColumnPath };

const KEYWORDS = ["and", "or", "in", "true", "false", "null", "function"];
const STRING = String.raw`"(?:[^"\\]|\\.)*"|'[^'\\]*'`;
const KEY = String.raw`${STRING}|\x60[^\x60]*\x60|[\p{L}_][\p{L}\p{N}_]*`;
const PAIR = String.raw`\s*(${STRING})\s*:\s*data((?:\s*\.\s*(?:${KEY}))+)\s*(?:,(?!\s*$)|$)`;

/** Backticks have no escape, so a name that holds one is written as a string. */
function spelt(key: string): string {
  if (/^[a-z_]\w*$/i.test(key) && !KEYWORDS.includes(key)) return key;
  return key.includes("`") ? JSON.stringify(key) : `\`${key}\``;
}

/** Throws on what JSONata would not take for a name. */
function unspelt(token: string): string {
  if (KEYWORDS.includes(token)) throw new Error("A keyword is no name.");
  if (token.startsWith('"')) return JSON.parse(token) as string;
  return /^['`]/.test(token) ? token.slice(1, -1) : token;
}

/** The JSONata for a path. No two paths share it. */
export function pathText(path: ColumnPath): string {
  return ["data", ...path.map(spelt)].join(".");
}

/** The `map` for these pairs. Without any there is none, and records are written as they are. */
export function mapOf(pairs: Pair[]): string {
  const lines = pairs.map(({ name, path }) => `  ${JSON.stringify(name)}: ${pathText(path)}`);
  return lines.length === 0 ? "" : `{\n${lines.join(",\n")}\n}`;
}

/** The pairs of a `map`, or null if it says anything that pairs would lose. */
export function pairsOf(map: string): Pair[] | null {
  if (map.trim() === "") return [];
  const inside = /^\{(.+)\}$/s.exec(map.trim())?.[1] ?? "";
  const matches = [...inside.matchAll(new RegExp(PAIR, "guy"))];
  if (inside === "" || matches.map(([text]) => text).join("") !== inside) return null;
  try {
    return matches.map(([, name = "", keys = ""]) => ({
      name: unspelt(name),
      path: (keys.match(new RegExp(KEY, "gu")) ?? []).map(unspelt),
    }));
  } catch {
    return null;
  }
}

/** Every value of a record, given as JSON, in its order. A list counts as one value. */
export function pathsOf(record: string | null): ColumnPath[] {
  const fields: unknown = JSON.parse(record ?? "null");
  if (record === null || !isFields(fields)) return [];
  const leaves = (value: unknown, path: ColumnPath): ColumnPath[] =>
    isFields(value) && Object.keys(value).length > 0
      ? Object.entries(value).flatMap(([key, inner]) => leaves(inner, [...path, key]))
      : [path];
  return [...cellsOf(record).keys()].flatMap((key) => leaves(fields[key], [key]));
}

/** What a column is called until the user names it. */
export function nameOf(path: ColumnPath): string {
  return path.join(".");
}

/** The paths that no pair takes yet. */
export function unpaired(pairs: Pair[], paths: ColumnPath[]): ColumnPath[] {
  const taken = new Set(pairs.map(({ path }) => pathText(path)));
  return paths.filter((path) => !taken.has(pathText(path)));
}

/** One more pair for each path, under a name that is still free. */
export function withPaths(pairs: Pair[], paths: ColumnPath[]): Pair[] {
  const taken = new Set(pairs.map(({ name }) => name));
  const added = paths.map((path) => {
    let name = nameOf(path);
    for (let number = 2; taken.has(name); number++) name = `${nameOf(path)}_${number}`;
    taken.add(name);
    return { name, path };
  });
  return [...pairs, ...added];
}

/** A pair that takes another column. A name that the user has not changed follows it. */
export function repointed(pair: Pair, path: ColumnPath): Pair {
  return { name: pair.name === nameOf(pair.path) ? nameOf(path) : pair.name, path };
}
