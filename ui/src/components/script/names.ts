import type { Completion } from "../../api/generated";

/** The names to offer, and how many characters before the cursor they replace. */
export type Offer = { length: number; names: Completion[] };

/** A template's variable, as JavaScript writes it: ``data.`Order id` `` is `data["Order id"]`. */
export function inJavaScript(label: string): string {
  return label.replace(
    /\.(?:`([^`]*)`|("(?:[^"\\]|\\.)*"))/gs,
    (_, name: string | undefined, quoted: string | undefined) =>
      `[${quoted ?? JSON.stringify(name)}]`,
  );
}

/** What a script can name. JSONata's functions are not among it. */
export function scriptNames(own: Completion[], ofTemplates: Completion[]): Completion[] {
  const variables = ofTemplates.filter(({ kind }) => kind !== "function");
  return [...own, ...variables.map((name) => ({ ...name, label: inJavaScript(name.label) }))];
}

/** After a dot come the methods, unless what stands before it has members of its own. */
export function offerAfter(before: string, names: Completion[]): Offer {
  const typed = /[\p{L}\p{N}_$.]*$/u.exec(before.slice(-200))?.[0] ?? "";
  if (/^\d/.test(typed)) return { length: 0, names: [] };
  const isMethod = ({ label }: Completion): boolean => label.startsWith(".");
  const whole = names.filter((name) => !isMethod(name));
  const dot = typed.lastIndexOf(".");
  const owner = typed.slice(0, Math.max(dot, 0));
  const hasMembers = whole.some(({ label }) =>
    [".", "["].some((opening) => label.startsWith(owner + opening)),
  );
  return dot < 0 || hasMembers
    ? { length: typed.length, names: whole }
    : { length: typed.length - dot, names: names.filter(isMethod) };
}
