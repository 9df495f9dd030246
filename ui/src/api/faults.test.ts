import { expect, test } from "vitest";
import { faultsBelow, messageAt, messageOutside } from "./faults";

const faults = [
  { field: "trigger.ends.after", message: "count" },
  { field: "trigger.except[1]", message: "date" },
  { field: "triggers", message: "other" },
];

test("a fault belongs to its field and to that field's parents", () => {
  const below = faultsBelow(faults, "trigger");
  expect(below.map(({ field }) => field)).toEqual(["ends.after", "except[1]"]);
  expect(messageAt(below, "ends")).toBe("count");
  expect(messageAt(below, "except")).toBe("date");
  expect(messageAt(below, "end")).toBeUndefined();
});

test("a fault that no field shows is not lost", () => {
  expect(messageOutside(faults, ["trigger"])).toBe("other");
  expect(messageOutside([{ field: null, message: "whole" }], ["cron"])).toBe("whole");
});
