import { rm } from "node:fs/promises";
import { join } from "node:path";
import { describe } from "vitest";
import { test } from "./support/fixtures";
import { disk } from "./support/inbox";
import { inspectSizes } from "./support/inspect";

const FINDINGS = 'ul[aria-label="Findings"]';

describe.each(["light", "dark"] as const)("in the %s theme", (theme) => {
  test.override({ theme });

  test("the installation check puts a problem first, with advice", async ({ folder, studio }) => {
    await studio.apply({ version: 1, locations: await disk(folder), automations: [] });
    await rm(join(folder, "disk"), { recursive: true });
    await studio.press("Settings");
    await studio.press("Check this installation");
    await studio.sees(`${FINDINGS} li`, "Problem", "Location disk", "Check that its folder exists");
    await studio.sees(FINDINGS, "Data folder", "Fine");
    await inspectSizes(studio, `diagnosis ${theme}`);
  });
});
