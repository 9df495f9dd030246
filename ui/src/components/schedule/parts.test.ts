import { expect, test } from "vitest";
import { LAST_DAY, packWeekday } from "./cells";
import { EVERY_MINUTE, PARTS, summarize } from "./parts";

const { day, weekday, minute } = PARTS;
const lastSunday = packWeekday(6, 0);

test("weekdays and their positions share one grid", () => {
  const grids = weekday.write(EVERY_MINUTE, [1, lastSunday]);
  expect(grids).toMatchObject({ weekdays: [1], nth_weekdays: [[6, 0]] });
  expect(weekday.read(grids)).toEqual([1, lastSunday]);
  expect(summarize(weekday, grids)).toBe("Mon, Last Sun");
});

test("choosing on one day side clears the other, and clearing leaves it", () => {
  const days = day.write(weekday.write(EVERY_MINUTE, [1, lastSunday]), [15, LAST_DAY]);
  expect(days).toEqual({ ...EVERY_MINUTE, days: [15], last_day: true });
  expect(weekday.write(days, [])).toEqual(days);
  expect(weekday.write(days, [4])).toEqual({ ...EVERY_MINUTE, weekdays: [4] });
});

test("a tab counts what it has no room to list", () => {
  expect(summarize(minute, EVERY_MINUTE)).toBe("Any");
  expect(summarize(minute, minute.write(EVERY_MINUTE, [5, 55]))).toBe("05, 55");
  expect(summarize(minute, minute.write(EVERY_MINUTE, [0, 20, 40]))).toBe("3 chosen");
});
