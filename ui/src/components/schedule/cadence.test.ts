import { expect, test } from "vitest";
import { cadenceOf, withCadence, type Schedule } from "./cadence";

const shared = { type: "schedule", starts: "2031-01-06T09:00:30", overlap: "allow" } as const;
const weekly: Schedule = { ...shared, repeat: "weekly", days: ["mon", "thu"] };

test("another cadence drops only the fields of the old one", () => {
  expect(withCadence(weekly, "daily")).toEqual({ ...shared, repeat: "daily" });
  expect(withCadence(weekly, "every")).toEqual({ ...shared, every: "1h" });
});

test("an interval starts at once unless a start was given", () => {
  expect(withCadence({ type: "schedule", cron: "@daily" }, "every").starts).toBeUndefined();
});

test("going back to a cadence restores it", () => {
  expect(withCadence(withCadence(weekly, "cron"), "weekly", weekly)).toEqual(weekly);
});

test("an emptied expression is still cron", () => {
  expect(cadenceOf({ type: "schedule", cron: "" })).toBe("cron");
});
