import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "vitest";
import { BANNER, Builder, FLOW, FORM } from "./support/builder";
import { test } from "./support/fixtures";
import { Form } from "./support/form";
import { disk, INBOX } from "./support/inbox";
import { inspectSizes } from "./support/inspect";
import { RUN_DETAILS, RUN_LIST } from "./support/studio";

const PREVIEW = '[aria-label="Files in the folder now"]';
const WATCH = { ...INBOX, existing: "ignore" };

test("the filter shows what matches, and saving warns of a rival", async ({ folder, studio }) => {
  const locations = await disk(folder, { "orders.csv": "a", "stock.csv": "b" });
  await mkdir(join(folder, "disk/in/north"));
  await writeFile(join(folder, "disk/in/north/orders-2.csv"), "c");
  const trigger = { ...WATCH, archive: { to: "/done/" } };
  const automations = ["Orders", "Rival"].map((name) => ({ name, trigger, steps: [] }));
  await studio.apply({ version: 1, locations, automations });
  const builder = await Builder.open(studio, "Open Orders");

  await studio.press("Which files");
  await studio.sees(PREVIEW, "2 of 2 files");
  await studio.press("Watch subfolders too");
  await studio.press("Add rule");
  await builder.fill("Value of rule 1", "orders");
  await studio.sees(PREVIEW, "2 of 3 files", "north/orders-2.csv", "contains “orders”");
  await studio.press("Add rule");
  await builder.choose("Field of rule 2", "Size");
  await builder.fill("Value of rule 2", "big");
  await expect.poll(() => builder.error("Value of rule 2")).toContain("is no size");
  await studio.press("Remove rule 2");
  await studio.sees(PREVIEW, "2 of 3 files");
  await inspectSizes(studio, "builder filter");

  await studio.press("Choose a sample");
  await studio.sees("dialog", "north/orders-2.csv");
  expect(await studio.browser.$("dialog").getText()).not.toContain("stock.csv");
  await studio.press("Cancel");

  await studio.press("Timing");
  await studio.press("Queue files that arrive during a run");
  await studio.press("If no file comes");
  await studio.press("Expect a file by a deadline");
  await studio.sees(FORM, "Next deadlines");
  await studio.press("Save");
  await studio.press("Only new files");
  await studio.sees('[aria-label="Messages"] [data-tone="warning"]', "Rival");
  const saved = await studio.cli("export", "Orders");
  for (const line of ["recursive: true", "op: contains", "queue: false", "0 9 * * 1-5"]) {
    expect(saved).toContain(line);
  }
});

test("a rename goes inside a find", async ({ folder, studio }) => {
  const locations = await disk(folder, { "orders.csv": "a", "notes.txt": "b" });
  const trigger = { type: "schedule", cron: "0 9 * * *" };
  const automations = [{ name: "Tidy", enabled: false, trigger, steps: [] }];
  await studio.apply({ version: 1, locations, automations });
  const builder = await Builder.open(studio, "Open Tidy");
  await builder.click(builder.tool("Find"));
  await studio.sees(FLOW, "Needs a folder to search");
  await builder.fill("Folder", "disk:/in");
  await builder.fill("Names like", "*.csv");
  await inspectSizes(studio, "builder find");
  await studio.press("Add a step: Each time");
  await builder.click('//dialog//button[contains(., "Rename")]');
  await studio.sees(FLOW, "Needs a new name");
  await builder.fill("New name", "seen.csv");
  await builder.shows("Steps: Find", "Each time: Rename");
  await studio.press("Dry run");
  await studio.sees(BANNER, "Dry run passed");
  await studio.sees(FLOW, "disk:/in/seen.csv");
  await studio.screenshot("builder rename");
});

test("a deletion is run by hand, for a file that is not there", async ({ folder, studio }) => {
  const trigger = { ...WATCH, events: ["created", "deleted"] };
  const automations = [{ name: "Track", trigger, steps: [] }];
  await studio.apply({ version: 1, locations: await disk(folder, {}), automations });
  const form = new Form(studio);
  await studio.press("Run now: Track");
  await form.choose("Run as if the file", "Had been deleted");
  await studio.browser.$("dialog input:not([type])").setValue("disk:/in/gone.csv");
  await inspectSizes(studio, "run now deleted");
  await studio.press("Run");
  await studio.press("History");
  await studio.sees(RUN_LIST, "gone.csv", "Deleted");
  await studio.sees(RUN_DETAILS, "Deleted file", "Succeeded");
});
