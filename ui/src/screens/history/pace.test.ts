import { expect, test } from "vitest";
import { describePace, inBytes, inLines, withReading } from "./pace";

const START = { at: 0, done: 0 };

test("the pace gives a rate and the time left", () => {
  const pace = (at: number, done: number): string | null =>
    describePace([START, { at, done }], 700, inLines);
  expect(pace(2000, 100)).toBe("50 lines a second · about 12 s left");
  expect(pace(60_000, 10)).toBe("10 lines a minute · about 69 min left");
  expect(pace(2000, 0)).toBeNull();
});

test("a transfer's pace is in bytes", () => {
  const pace = describePace([START, { at: 2000, done: 5e6 }], 305e6, inBytes);
  expect(pace).toBe("2.5 MB a second · about 2 min left");
});

test("a long stop in the past no longer counts", () => {
  const later = [0, 6, 12].map((second) => ({ at: 1e7 + second * 1000, done: 100 + second * 5 }));
  const readings = later.reduce(withReading, [START]);
  expect(describePace(readings, 200, inLines)).toMatch(/^5 lines a second/);
});
