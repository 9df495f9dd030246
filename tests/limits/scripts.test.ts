/** Scripts, commands, and the log that they write. */

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "vitest";
import { about, limit, test, upTo, type Attempt } from "./support/limit";
import { MB } from "./support/sandbox";

function running(code: (size: number) => string): Attempt {
  return (box, size) => box.run([{ type: "script", code: code(size) }]);
}

limit(
  "megabytes of memory",
  { within: 240, past: 257 },
  /256 MB of memory/,
  running((n) => `Array.from({length: ${n}}, () => new ArrayBuffer(${MB})).length`),
);
limit(
  "bytes of a result",
  about(32 * MB),
  /32 MB/,
  running((n) => `"x".repeat(${n})`),
);
limit(
  "calls within calls",
  { within: 200, past: 100_000 },
  /stack/i,
  running((n) => `const f = (n) => n && 1 + f(n - 1); f(${n})`),
);

limit("bytes read at once", upTo(64 * MB), /64 MB/, async (box, bytes) => {
  await box.putSparse("a.txt", bytes);
  const code = `const read = GetVFSByName("disk").ReadFileAsText("/a.txt", 0, 0, FromStart);
    if (!read.Ok()) throw new Error(read.ErrorMsg());`;
  return box.run([{ type: "script", code }]);
});

test("a command's output is cut at 1 MB", async ({ box }) => {
  const content = "{{$length(steps.command.stdout)}} {{steps.command.truncated}}";
  await box.run([
    { type: "command", program: "seq", args: ["1000000"] },
    { type: "write", path: "disk:/out/seen", content },
  ]);
  expect(await readFile(join(box.root, "out/seen"), "utf8")).toBe(`${MB} true`);
});

test("a log stops after 5,000 lines of 2,000 characters", async ({ box }) => {
  const code = `Log("x".repeat(2001)); for (let line = 0; line < 5000; line++) Log("more")`;
  expect((await box.run([{ type: "script", code }])).status).toBe(0);
  const log = await box.must(["log", "1"]);
  expect(log).toMatch(/ x{1999,2000}…/);
  expect(log).toContain("limit of 5000 lines");
  expect(log.split("\n").length).toBeLessThan(5005);
});
