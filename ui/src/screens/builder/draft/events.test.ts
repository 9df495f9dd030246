import { expect, test } from "vitest";
import { takesArrivals, withEvent } from "./events";

test("events are switched one by one, and the default is left out", () => {
  expect(withEvent({}, "infected", true)).toEqual(["created", "infected"]);
  expect(withEvent({ events: ["deleted", "created"] }, "deleted", false)).toBeUndefined();
  expect(withEvent({}, "created", false)).toEqual([]);
});

test("files that are already there matter to arrivals and to scans", () => {
  expect(takesArrivals({ type: "file", events: ["infected"] })).toBe(true);
  expect(takesArrivals({ type: "file", events: ["deleted", "downloaded"] })).toBe(false);
  expect(takesArrivals({ type: "api" })).toBe(false);
});
