import { expect, test } from "vitest";
import { coalesce } from "./coalesce";

test("calls made during a run cause exactly one more run", async () => {
  let runs = 0;
  const refresh = coalesce(async () => {
    runs += 1;
    await Promise.resolve();
  });
  await Promise.all([refresh(), refresh(), refresh(), refresh()]);
  expect(runs).toBe(2);
});

test("a run that fails does not block the next", async () => {
  const outcomes = [() => Promise.reject(new Error("gone")), () => Promise.resolve()];
  const refresh = coalesce(async () => outcomes.shift()?.());
  await expect(refresh()).rejects.toThrow("gone");
  await refresh();
  expect(outcomes).toEqual([]);
});
