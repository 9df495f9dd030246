import type { ReadOptions } from "../../../api/generated";
import { isFields } from "../draft/adopt";
import type { Fields } from "../draft/tree";
import { READ_OPTIONS } from "./options";

/** These say how records are handed on, and not how the file is spelt. */
const HANDING = ["mode", "interval", "concurrency", "batch", "group_by"];

/** Written out, these are still no options of one's own. */
const DEFAULTS: Fields = {
  mode: "whole",
  trim: true,
  skip_empty_lines: true,
  header_row: true,
  xml: "native",
} satisfies Partial<ReadOptions>;

function setIn(values: unknown): [string, unknown][] {
  return Object.entries(isFields(values) ? values : {}).filter(
    ([name, value]) => READ_OPTIONS.includes(name) && value != null && value !== DEFAULTS[name],
  );
}

/** The trigger's read options, for a step that has none of its own. As a run takes them. */
export function inheritedOptions(own: unknown, ofTrigger: unknown): Fields | undefined {
  const options = Object.fromEntries(setIn(ofTrigger).filter(([name]) => !HANDING.includes(name)));
  const applies = setIn(own).length === 0 && options.format !== "raw";
  return applies && Object.keys(options).length > 0 ? options : undefined;
}
