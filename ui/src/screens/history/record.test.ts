import { expect, test } from "vitest";
import { cellsOf } from "./record";

test("cells keep their order and every digit", () => {
  const record = String.raw`{"id": 12345678901234567890, "2026":"a \"b\", }", "n":{"x":[1,2]}, "e":null}`;
  expect([...cellsOf(record)]).toEqual([
    ["id", "12345678901234567890"],
    ["2026", 'a "b", }'],
    ["n", '{"x":[1,2]}'],
    ["e", ""],
  ]);
});

test("a record without columns is one cell", () => {
  expect([...cellsOf("[1,2]")]).toEqual([["Record", "[1,2]"]]);
  expect(cellsOf("{}").size).toBe(0);
});
