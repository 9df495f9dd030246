import { expect, test } from "vitest";
import type { Completion } from "../../api/generated";
import { offerAfter, scriptNames } from "./names";

const named = (kind: Completion["kind"], ...labels: string[]): Completion[] =>
  labels.map((label) => ({ label, kind, detail: "" }));

const NAMES = scriptNames(named("function", "Log.Info", ".Stat"), [
  ...named("function", "$sum"),
  ...named("column", "data.`Order id`", 'data."a`b"'),
]);
const WHOLE = ["Log.Info", 'data["Order id"]', 'data["a`b"]'];

test.each([
  ["let x = Lo", 2, WHOLE],
  ["Log.In", 6, WHOLE],
  ["data.", 5, WHOLE],
  ["disk.St", 3, [".Stat"]],
  ['GetVFSByName("disk").', 1, [".Stat"]],
  ["x = 1.", 0, []],
])("after %s", (before, length, labels) => {
  const offer = offerAfter(before, NAMES);
  expect([offer.length, offer.names.map(({ label }) => label)]).toEqual([length, labels]);
});
