import type { Mistake, TemplateKind } from "../../api/generated";

/** Whether all of its text is JSONata. */
export function isExpression(kind: TemplateKind): boolean {
  return kind === "expression" || kind === "page";
}

/** Whether what follows `before` is JSONata, and not plain text. */
export function inCode(kind: TemplateKind, before: string): boolean {
  return isExpression(kind) || before.lastIndexOf("{{") > before.lastIndexOf("}}");
}

/** The start of a name that ends `before`, such as "file.na" or "data.`Order i". */
export function nameAtEnd(before: string): string {
  const quoted = before.replace(/\."[^"]*"/g, "").split("`").length % 2 === 0;
  const name = quoted ? /[\p{L}\p{N}_$.]*`[^`]*$/u : /(?:[\p{L}\p{N}_$.]|`[^`]*`)*$/u;
  // No name is longer, and the search costs the square of what it is given.
  return name.exec(before.slice(-200))?.[0] ?? "";
}

/** The braces that a name needs after it, if its `{{` is still open. */
export function closingBraces(kind: TemplateKind, after: string): string {
  const close = after.indexOf("}}");
  const closed = close >= 0 && !after.slice(0, close).includes("{{");
  return isExpression(kind) || closed ? "" : "}}";
}

/** A variable as it must be written after `before`. */
export function reference(kind: TemplateKind, before: string, name: string): string {
  return inCode(kind, before) ? name : `{{${name}}}`;
}

/** What a column is called in the file. A name that holds a backtick is in double quotes. */
export function columnName(label: string): string {
  const name = label.replace(/^data\.(content\.)?/, "");
  if (/^"(?:[^"\\]|\\.)*"$/s.test(name)) return JSON.parse(name) as string;
  return name.replace(/^`(.*)`$/s, "$1");
}

/** Where to underline, in UTF-16 units. A mistake between characters takes the one beside it. */
export function underlined(text: string, mistake: Mistake): { from: number; to: number } {
  const points = Array.from(text);
  const start = Math.max(0, Math.min(mistake.start, points.length - 1));
  const offset = (count: number): number => points.slice(0, count).join("").length;
  return { from: offset(start), to: offset(Math.max(mistake.end, start + 1)) };
}
