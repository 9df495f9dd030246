import { expect, test } from "vitest";
import { isFiltered, NO_FILTERS, toRunFilter } from "./filters";

const march = (day: number): Date => new Date(2026, 2, day);
const TODAY = march(30).getTime();

test("spaces alone filter nothing", () => {
  const filters = { ...NO_FILTERS, file: "  " };
  expect(isFiltered(filters)).toBe(false);
  expect(Object.values(toRunFilter(filters, TODAY))).toEqual([null, null, null, null]);
});

test.each(["yesterday", march(29).getTime()] as const)("%s ends at the next midnight", (period) => {
  expect(toRunFilter({ ...NO_FILTERS, period }, TODAY)).toMatchObject({
    since: march(29).toISOString(),
    until: march(30).toISOString(),
  });
});
