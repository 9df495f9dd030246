import { expect, test } from "vitest";
import { tell } from "./results";

test("an archive's files are counted and listed", () => {
  const files = [
    { path: "/a", skipped: false },
    { path: "/b", skipped: true },
  ];
  const result = JSON.stringify({ path: "disk:/", files });
  expect(tell("unzip", result)).toEqual({ words: "Unpacked 1 file, and skipped 1", more: "/a\n/b" });
  expect(tell("unzip", result.slice(0, 40))).toBeUndefined();
});

test("a command shows what it printed", () => {
  expect(tell("command", '{"status":0,"stdout":"a","stderr":"b"}')?.more).toBe("a\nb");
  expect(tell("command", '{"status":0,"stdout":"","stderr":""}')?.more).toBeUndefined();
});
