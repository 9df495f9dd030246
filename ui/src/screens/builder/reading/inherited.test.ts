import { expect, test } from "vitest";
import { inheritedOptions } from "./inherited";

const TRIGGER = { mode: "per_line", batch: 5, group_by: "id", delimiter: ";", trim: false };

test("a step with no options takes the trigger's spelling, and not its pace", () => {
  const spelling = { delimiter: ";", trim: false };
  expect(inheritedOptions(undefined, TRIGGER)).toEqual(spelling);
  expect(inheritedOptions({ type: "read", header_row: true }, TRIGGER)).toEqual(spelling);
});

test("one option of its own, or a raw trigger, leaves nothing to take", () => {
  expect(inheritedOptions({ skip_lines: 0 }, TRIGGER)).toBeUndefined();
  expect(inheritedOptions({}, { format: "raw" })).toBeUndefined();
});
