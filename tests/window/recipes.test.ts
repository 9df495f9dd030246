import { mkdir, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { BANNER, FLOW } from "./support/builder";
import { test } from "./support/fixtures";
import { Form } from "./support/form";
import { BY_HAND, disk } from "./support/inbox";
import { inspectSizes } from "./support/inspect";

const SORT = "Sort uploads into dated folders";
const RECIPES = 'ul[aria-label="Recipes"] li';
const OPEN = "Open in the builder";

describe.each(["light", "dark"] as const)("in the %s theme", (theme) => {
  test.override({ theme });

  test("a recipe leads from an empty studio to a sorted file", async ({ folder, studio }) => {
    const scans = join(folder, "scans");
    await mkdir(scans);
    await writeFile(join(scans, "invoice.pdf"), "An invoice");
    const form = new Form(studio);
    await expect.poll(() => form.all(RECIPES)).toHaveLength(10);
    await inspectSizes(studio, `gallery ${theme}`);

    await studio.press(SORT);
    await studio.has('dialog button[type="submit"]:disabled');
    await inspectSizes(studio, `recipe without a location ${theme}`);
    await studio.press("Add a location");
    await form.fill("Folder", scans);
    await studio.press("Save and test");
    await studio.press("Done");
    await studio.sees("dialog", "has no folder /uploads");
    await inspectSizes(studio, `recipe ${theme}`);

    await studio.press(OPEN);
    await studio.sees(FLOW, "disk:/", "/sorted/");
    expect(await studio.cli("export")).not.toContain(SORT);
    await studio.screenshot(`recipe in the builder ${theme}`);
    await studio.press("Save");
    await studio.press("Process existing files");
    await expect
      .poll(() => readdir(scans, { recursive: true }), { timeout: 60_000 })
      .toContainEqual(expect.stringMatching(/^sorted\/\d{4}\/\d\d\/\d\d\/invoice\.pdf$/));
  });
});

test("a recipe takes the user's own values, and leaves no example", async ({ folder, studio }) => {
  await mkdir(join(folder, "disk/orders"), { recursive: true });
  const automations = [{ name: "Old", trigger: BY_HAND, steps: [] }];
  await studio.apply({ version: 1, locations: await disk(folder), automations });
  const form = new Form(studio);
  await studio.press("Recipes");
  await studio.has(RECIPES);
  await inspectSizes(studio, "recipes");

  await studio.press("Clear old files");
  await studio.sees("dialog", "has no folder /archive");
  expect(await form.value("Folder to search")).toBe("");
  await studio.press("Browse: Folder to search");
  await studio.click('//dialog//button[contains(., "This computer")]');
  await studio.press("orders");
  await studio.press("Use this folder");
  await expect.poll(() => form.value("Folder to search")).toBe("disk:/orders");
  await studio.press("Cancel");

  await studio.press("Start from nothing");
  await studio.has("[data-card]");
  await inspectSizes(studio, "recipe offer");
  await studio.press("Start from a recipe");
  await studio.press("Orders from SFTP to an API");
  await studio.has('dialog button[type="submit"]:not([aria-disabled])');
  expect(await form.value("Folder to watch")).toBe("disk:/orders");
  await studio.press(OPEN);
  await studio.sees(BANNER, "1 thing to finish");
  await studio.sees(FLOW, "disk:/orders", "Needs a URL");
});
