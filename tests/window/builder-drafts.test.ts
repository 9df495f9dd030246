import { expect } from "vitest";
import { Builder, FORM } from "./support/builder";
import { test } from "./support/fixtures";
import { disk } from "./support/inbox";
import { DAILY, office } from "./support/office";
import { AUTOMATION_LIST, type Studio } from "./support/studio";

const HEADER = "main header";

/** Adds a step, and leaves the builder without saving. */
async function leaveDraft(studio: Studio, name: string): Promise<void> {
  const builder = await Builder.open(studio, `Open ${name}`);
  await builder.click(builder.tool("Notify"));
  await studio.sees(HEADER, "Unsaved");
  await studio.press("Automations");
  await studio.sees(AUTOMATION_LIST, "Unsaved");
}

async function saveDraft(studio: Studio, name: string, state: string): Promise<void> {
  await Builder.open(studio, `Open ${name}`);
  await studio.sees(HEADER, "Unsaved");
  await studio.press("Save");
  await studio.sees(HEADER, state);
  await studio.press("Automations");
}

test("saving a draft leaves the automation on or off as it is by then", async ({
  folder,
  studio,
}) => {
  await studio.apply(office(folder));
  await studio.cli("pause", DAILY);
  await leaveDraft(studio, DAILY);
  await studio.cli("resume", DAILY);
  await saveDraft(studio, DAILY, "On");
  expect(await studio.cli("export", DAILY)).not.toContain("enabled: false");

  // Saved while paused, its definition says so too. That must not count as a wish to switch it on.
  await studio.cli("pause", DAILY);
  await leaveDraft(studio, DAILY);
  await saveDraft(studio, DAILY, "Paused");
  await studio.cli("resume", DAILY);
  await leaveDraft(studio, DAILY);
  await studio.cli("pause", DAILY);
  await saveDraft(studio, DAILY, "Paused");
  expect(await studio.cli("export", DAILY)).toContain("enabled: false");

  const builder = await Builder.open(studio, `Open ${DAILY}`);
  await builder.click("h1 button");
  await studio.press("Switched on, once saved");
  await studio.press("Save");
  await studio.sees(HEADER, "On");
});

test("a draft follows a new name, and outlives its automation", async ({ folder, studio }) => {
  await studio.apply(office(folder));
  await leaveDraft(studio, DAILY);
  await studio.press(`More for ${DAILY}`);
  // With a draft kept, this opens the draft.
  const builder = await Builder.open(studio, "Edit schedule…");
  await builder.click("h1 button");
  await builder.fill("Name", "Report");
  await studio.press("Save");
  await studio.sees(HEADER, "On");
  await studio.press("Automations");
  await studio.has('[aria-label="Open Report"]');
  await expect.poll(() => studio.browser.$("main").getText()).not.toMatch(/Draft|Unsaved|daily/);

  await leaveDraft(studio, "Report");
  await studio.cli("remove", "Report");
  await studio.press("Continue Report");
  await builder.shows("Steps: Write", "Steps: Notify", "Steps: Notify");
});

test("a JSON sample shows its rows, and its name as text", async ({ folder, studio }) => {
  const name = "<b>orders.json";
  const locations = await disk(folder, { [name]: '[{"order": "A-1001"}, {"item": "Desk lamp"}]' });
  await studio.apply({ version: 1, locations, automations: [] });
  const builder = await Builder.open(studio, "New automation");
  await builder.fill("Folder", "disk:/in");
  await studio.press("Choose a sample");
  await studio.press(name);
  await studio.sees('[aria-label="Sample"]', name, "To use its columns");
  for (const mode of ["Run the steps once, with all lines", "Run the steps for each line"]) {
    await builder.choose("The file’s content", mode);
    await studio.sees(`${FORM} table`, "order", "A-1001", "item", "Desk lamp");
  }
});
