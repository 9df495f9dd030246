import { expect, test } from "vitest";
import { fileName, formatSize } from "./text";
import { formatDay, formatDuration, timeFormats } from "./time";

test("sizes move to the next unit before they round up to a thousand", () => {
  const sizes = [0, 1, 999, 1000, 999_999, 3e9].map(formatSize);
  expect(sizes).toEqual(["0 bytes", "1 byte", "999 bytes", "1 kB", "1 MB", "3 GB"]);
});

test("a folder's name is found before its trailing slash", () => {
  expect(["partner:/in/a.csv", "partner:/in/"].map(fileName)).toEqual(["a.csv", "in"]);
});

test("durations show their two largest units and are never negative", () => {
  const durations = [-40, 999, 2000, 61_000, 7_380_000].map(formatDuration);
  expect(durations).toEqual(["0 ms", "999 ms", "2 s", "1 min 1 s", "2 h 3 min"]);
});

test("yesterday is the previous calendar day, even across a new year", () => {
  const now = new Date(2027, 0, 1, 0, 5).getTime();
  expect(formatDay(new Date(2026, 11, 31, 23, 59).getTime(), now)).toBe("Yesterday");
  expect(formatDay(new Date(2026, 11, 30, 23, 59).getTime(), now)).toContain("2026");
});

test("an instant just ahead of the lagging clock is not shown as the future", () => {
  const words = [-300_000, 900, 30_000, 300_000].map((offset) => timeFormats.relative(offset, 0));
  expect(words).toEqual(["5 min ago", "just now", "in under a minute", "in 5 min"]);
});
