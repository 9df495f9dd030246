import { expect, test } from "vitest";
import { midnightsOf } from "./period";

const sunday = new Date(2027, 2, 28, 15);

test("a week starts today, and each page starts where the last one ended", () => {
  const week = midnightsOf("week", 0, sunday);
  expect(week).toHaveLength(8);
  expect(week[0]).toEqual(new Date(2027, 2, 28));
  expect(midnightsOf("week", 1, sunday)[0]).toEqual(week.at(-1));
});

test("a month is whole weeks from the last Monday", () => {
  const month = midnightsOf("month", 0, sunday);
  expect([month[0], month.at(-1)]).toEqual([new Date(2027, 2, 22), new Date(2027, 3, 26)]);
});
