import { expect, test } from "vitest";
import { mapOf, pairsOf, pathsOf, pathText, repointed, unpaired, withPaths } from "./pairs";

test.each([
  ["sku", "data.sku"],
  ["Order ID", "data.`Order ID`"],
  ["a.b", "data.`a.b`"],
  ['5" nail', 'data.`5" nail`'],
  ["it`s", 'data."it`s"'],
  ['`"\\', 'data."`\\"\\\\"'],
  ["2026", "data.`2026`"],
  ["in", "data.`in`"],
  ["$sum", "data.`$sum`"],
  ['a, "b": data.c}', 'data.`a, "b": data.c}`'],
  ["", "data.``"],
])("the column %j is written %s, and read back", (column, text) => {
  expect(pathText([column])).toBe(text);
  const pairs = [
    { name: column, path: [column] },
    { name: "nested", path: [column, column] },
  ];
  expect(pairsOf(mapOf(pairs))).toEqual(pairs);
});

test("pairs are read from text however it is laid out", () => {
  expect(pairsOf(` {'b':data.prénom , "2": data . a.\`@id\`,\n"b": data.'x y'}\n`)).toEqual([
    { name: "b", path: ["prénom"] },
    { name: "2", path: ["a", "@id"] },
    { name: "b", path: ["x y"] },
  ]);
});

test("no pairs are no map", () => {
  expect(mapOf([])).toBe("");
  expect(pairsOf(" \n")).toEqual([]);
});

test.each([
  "data",
  "{}",
  "{ }",
  '{"a": data}',
  '{"a": data.a,}',
  '{"a": data.a',
  '{"a": data.a "b": data.b}',
  '{"a": data.a, "b": $number(data.b)}',
  '{"a": data.a & "x"}',
  '{"a": data.a[0]}',
  '{"a": data.a-b}',
  '{"a": data.true}',
  '{"a": database.a}',
  '{"a": file.name}',
  '{"a": data.a /* why */}',
  '{"\\x": data.a}',
  "{data.key: data.value}",
  '{"a": data.a}.{"b": data.b}',
  '[{"a": data.a}]',
])("%s stays text", (map) => {
  expect(pairsOf(map)).toBeNull();
});

test("a record's paths keep its order, and go into objects but not lists", () => {
  const record = '{"b": "{}", "2026": 1, "who": {"name": "A", "tags": [{"x": 1}]}, "none": {}}';
  expect(pathsOf(record)).toEqual([["b"], ["2026"], ["who", "name"], ["who", "tags"], ["none"]]);
  expect([pathsOf("7"), pathsOf("[{}]"), pathsOf(null)]).toEqual([[], [], []]);
});

test("taking all adds only what is missing, under free names", () => {
  const pairs = [{ name: "b", path: ["a"] }];
  expect(withPaths(pairs, unpaired(pairs, [["a"], ["b"]]))).toEqual([
    ...pairs,
    { name: "b_2", path: ["b"] },
  ]);
});

test("a name follows its column until it is the user's own", () => {
  expect(repointed({ name: "a", path: ["a"] }, ["b"]).name).toBe("b");
  expect(repointed({ name: "Mine", path: ["a"] }, ["b"]).name).toBe("Mine");
});
