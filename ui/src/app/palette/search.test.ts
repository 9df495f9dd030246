import { expect, test } from "vitest";
import { search } from "./search";

const open = { verb: "Open", subject: "Prune audit files" };
const run = { verb: "Run", subject: "Prune audit files", onlySearched: true };
const audit = { verb: "Go to", subject: "Audit" };
const commands = [open, run, audit];

test("with nothing typed, the list is short", () => {
  expect(search(commands, " ")).toEqual([open, audit]);
});

test("words match in any order and case, and what starts with the text comes first", () => {
  expect(search(commands, "FILES open")).toEqual([open]);
  expect(search(commands, "aud")).toEqual([audit, open, run]);
  expect(search(commands, "run")).toEqual([run, open]);
});
