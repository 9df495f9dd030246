import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { test as base } from "../../window/support/fixtures";
import { Sandbox, type Outcome } from "./sandbox";

export const test = base.extend<{ box: Sandbox }>({
  box: async ({ folder }, use) => {
    const box = new Sandbox(folder);
    await mkdir(join(box.root, "out"), { recursive: true });
    await use(box);
    await box.close();
  },
});

/** `within` is left out where an input that large is slow to take. */
export type Sizes = { within?: number; past: number };
export type Attempt = (box: Sandbox, size: number) => Promise<Outcome>;

export const upTo = (most: number): Sizes => ({ within: most, past: most + 1 });

/** For a limit on a size that the input sets only roughly. */
export const about = (most: number): Required<Sizes> => ({
  within: Math.floor(most * 0.98),
  past: Math.ceil(most * 1.02),
});

/** For a limit that is checked each time that a buffer has doubled. */
export const byTwice = (most: number): Sizes => ({ within: about(most).within, past: 2 * most });

export async function expectRefusal(box: Sandbox, outcome: Outcome, says: RegExp): Promise<void> {
  const said = `${outcome.stderr.slice(0, 2000)}\n${outcome.stdout.slice(0, 2000)}`;
  expect(outcome.status, said).toBeOneOf([1, 2]);
  expect(said).toMatch(says);
  expect(outcome.stderr).not.toContain("panicked");
  expect(await box.published()).toEqual([]);
}

/** Tries a limit from both sides. Past it, the message must match `says`. */
export function limit(what: string, { within, past }: Sizes, says: RegExp, attempt: Attempt): void {
  describe(what, () => {
    if (within !== undefined) {
      test(`takes ${within}`, async ({ box }) => {
        const { status, stderr } = await attempt(box, within);
        expect(status, stderr.slice(0, 2000)).toBe(0);
      });
    }
    test(`refuses ${past}`, async ({ box }) => expectRefusal(box, await attempt(box, past), says));
  });
}
