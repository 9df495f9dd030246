import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "vitest";
import { BANNER, Builder, FLOW, FORM } from "./support/builder";
import { test } from "./support/fixtures";
import { disk, INBOX } from "./support/inbox";
import { GREET, office } from "./support/office";

test("every step of the palette has a form", async ({ studio }) => {
  const builder = await Builder.open(studio, "New automation");
  const labels = await builder.all('[aria-label="Steps to add"] button');
  expect(labels).toHaveLength(27);
  for (const label of labels.map(String)) {
    await builder.click(builder.tool(label));
    await studio.sees('[aria-label="Settings of the chosen card"] h2', label);
    await studio.sees(FORM, "Step options");
  }
  await studio.sees(FLOW, "Needs a destination", "Needs a URL", "Needs a condition");
  await studio.sees(FLOW, "Needs a key", "Needs a mail server", "Needs a program");
  await studio.screenshot("builder every step");
});

test("a schedule is saved once its name is its own", async ({ folder, studio }) => {
  await studio.apply(office(folder));
  await studio.has(`[aria-label="Open ${GREET}"]`);
  const builder = await Builder.open(studio, "New automation");
  await studio.press("On a schedule");
  await studio.press("Add a step: Steps");
  await builder.click('//dialog//button[contains(., "Notify")]');
  await builder.click("h1 button");
  await builder.fill("Name", GREET);
  await studio.press("Save");
  await expect.poll(() => builder.error("Name")).not.toBe("");

  await builder.fill("Name", "Mornings");
  await studio.press("Save");
  await studio.has('[aria-label="Run now: Mornings"]');
  expect(await studio.cli("export", "Mornings")).toContain("0 9 * * 1-5");

  await builder.click(builder.tool("Fail"));
  await studio.sees("main header", "Unsaved");
  await studio.press("More");
  await studio.press("Discard changes");
  await builder.shows("Steps: Notify");
  await studio.press("Automations");
  await studio.has('[aria-label="Open Mornings"]');
  await expect.poll(() => studio.browser.$("main").getText()).not.toMatch(/Draft|Unsaved/);
});

test("a name given twice is not saved, and another folder is asked about", async ({ folder, studio }) => {
  const trigger = { type: "file", folder: "disk:/trial" };
  const automations = [{ name: "Tidy", trigger, params: { a: "1" }, steps: [{ type: "delete" }] }];
  await studio.apply({ version: 1, locations: await disk(folder, { old: "1" }), automations });
  const builder = await Builder.open(studio, "Open Tidy");
  await builder.fill("Folder", "disk:/in");
  await builder.click("h1 button");
  await studio.press("Add parameter");
  await builder.fill("Name of parameter 2", "a");
  await studio.sees(FORM, "“a” is named twice");
  await studio.screenshot("builder name twice");
  await builder.fill("Name of parameter 2", "b");
  await studio.press("Save");
  await studio.sees("dialog", "1 file is already in disk:/in");
});

test("a dry run shows a failure, and a file is processed again", async ({ folder, studio }) => {
  await mkdir(join(folder, "disk/in"), { recursive: true });
  await writeFile(join(folder, "disk/in/stock.csv"), "sku,count\nTEA,4\nJAM,0\n");
  const soldOut = { type: "fail", message: "{{data.sku}} is sold out" };
  const check = { type: "if", condition: 'data.count = "0"', then: [soldOut] };
  const stock = {
    name: "Stock",
    trigger: { type: "file", folder: "disk:/in", settle: "0s", read: { mode: "whole" } },
    steps: [{ type: "for_each", items: "data.content", steps: [check] }],
    on_error: [{ type: "notify", text: "Stock: {{error.message}}" }],
  };
  const locations = { disk: { type: "local", root: join(folder, "disk") } };
  await studio.apply({ version: 1, locations, automations: [stock] });
  const builder = await Builder.open(studio, "Open Stock");

  await studio.press("Dry run");
  await studio.press("stock.csv");
  await studio.sees(BANNER, "This run would fail", "JAM is sold out");
  await studio.sees(FLOW, "2 times in all", "Stock: ");
  await studio.screenshot("builder failed dry run");

  await builder.click('//*[@role="tab"][.="Files"]');
  await studio.press("Process again: stock.csv");
  await studio.sees('[aria-label="Messages"]', "processed again");
  await studio.press("Runs");
  await expect.poll(() => builder.all('[role="option"]')).toHaveLength(2);
  await studio.screenshot("builder runs");
});

test("a Read step shows the sample as the trigger reads it", async ({ folder, studio }) => {
  const locations = await disk(folder, { "stock.csv": "1,Lamp\n2,Desk\n" });
  const read = { header_row: false, headers: ["number", "article"], mode: "per_line" };
  const trigger = { ...INBOX, existing: "ignore", read };
  const automations = [{ name: "Stock", trigger, steps: [{ type: "read" }] }];
  await studio.apply({ version: 1, locations, automations });
  const builder = await Builder.open(studio, "Open Stock");
  await studio.press("Choose a sample");
  await studio.press("stock.csv");
  await builder.click(`//*[@data-step]${builder.card("Read")}`);
  await studio.sees(FORM, "with the trigger’s options", "article", "Lamp", "Desk");
});
