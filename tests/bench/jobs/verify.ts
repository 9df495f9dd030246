import { createReadStream } from "node:fs";
import { readFile } from "node:fs/promises";
import { createInterface } from "node:readline";
import { expect } from "vitest";
import { FILEWRIGHT, type Bench } from "./bench";

type Check = (printed: string) => Promise<void>;
type Run = { status: string; queued_at: string; lines: { succeeded: number } };

/** Calls `check` with each line of a file and its index, and returns how many there are. */
export async function eachLine(
  file: string,
  check: (line: string, index: number) => void,
): Promise<number> {
  let count = 0;
  for await (const line of createInterface(createReadStream(file))) check(line, count++);
  return count;
}

/** A file of JSON Lines holds just these records, in order. */
export function records(count: number, expected: (index: number) => unknown): Check {
  return async (file) => {
    const found = await eachLine(file, (line, index) => {
      // Comparing the text first is many times faster.
      const record = expected(index);
      if (line !== JSON.stringify(record)) expect(JSON.parse(line)).toEqual(record);
    });
    expect(found).toBe(count);
  };
}

/** Reads a file of `disk` back as JSON Lines. The reading cases check the reader by itself. */
export async function readBack(bench: Bench, name: string, options: object = {}): Promise<string> {
  await bench.time(FILEWRIGHT, "read", name, "--options", JSON.stringify(options));
  return bench.printed;
}

/** The job made so many runs, and each succeeded with so many lines. */
export function runs(bench: Bench, count: number, lines = 0): Check {
  return async () => {
    const listed = await bench.cli("runs", "--json", "--limit", String(count + 1));
    const made = listed
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line) as Run)
      .filter((run) => Date.parse(run.queued_at) >= bench.jobStartedAt);
    const wrong = made.find((run) => run.status !== "succeeded" || run.lines.succeeded !== lines);
    expect({ runs: made.length, wrong }).toEqual({ runs: count });
  };
}

export function lineCount(count: number): Check {
  return async (file) => expect(await eachLine(file, () => undefined)).toBe(count);
}

export function says(text: string): Check {
  return async (file) => expect(await readFile(file, "utf8")).toContain(text);
}

/** A shell command prints just this. */
export function prints(bench: Bench, script: string, expected: string | number): Check {
  return async () => expect(await bench.shell(script)).toBe(String(expected));
}

export function fileCount(bench: Bench, folder: string, count: number): Check {
  return prints(bench, `find ${folder} -type f | wc -l`, count);
}

/** Two files or folders of `disk` hold the same. */
export function same(bench: Bench, one: string, other: string): Check {
  return prints(bench, `diff -rq ${one} ${other}`, "");
}

export function all(...checks: ((printed: string) => unknown)[]): Check {
  return async (printed) => {
    for (const check of checks) await check(printed);
  };
}
