import { expect, test } from "vitest";
import { cursorFor, PAGE_SIZE, withPage } from "./paging";

type Row = { id: number; status: string };

function rows(newest: number, oldest: number, status = "old"): Row[] {
  return Array.from({ length: newest - oldest + 1 }, (_, i) => ({ id: newest - i, status }));
}

/** What the screen holds after fetching from `stored` with `firstVisible` at its top. */
function refresh(loaded: Row[], stored: Row[], firstVisible: number): Row[] {
  const before = cursorFor(loaded, firstVisible);
  const page = stored.filter(({ id }) => before === null || id < before).slice(0, PAGE_SIZE);
  return withPage(loaded, before, page);
}

test("scrolling down loads every run once, in order", () => {
  const stored = rows(1234, 1);
  let loaded = refresh([], stored, 0);
  for (let top = 0; top < loaded.length; top += 9) loaded = refresh(loaded, stored, top);
  expect(loaded).toEqual(stored);
});

test("at the top, new runs come in and the older loaded ones are kept", () => {
  const loaded = refresh(rows(500, 1), rows(503, 1, "fresh"), 0);
  expect(loaded).toEqual([...rows(503, 404, "fresh"), ...rows(403, 1)]);
});

test("further down, the visible rows are refreshed and none of them moves", () => {
  const loaded = refresh(rows(500, 1), rows(503, 1, "fresh"), 250);
  expect(loaded).toHaveLength(500);
  expect(loaded.slice(250, 290)).toEqual(rows(250, 211, "fresh"));
});

test("a burst of more than a page of runs leaves no hole", () => {
  expect(refresh(rows(500, 1), rows(900, 1), 0)).toEqual(rows(900, 801));
});

test("runs that were pruned leave the list", () => {
  expect(refresh(rows(500, 1), rows(500, 480), 0)).toEqual(rows(500, 480));
});
