import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "vitest";
import { BANNER, Builder, FLOW, FORM } from "./support/builder";
import { test } from "./support/fixtures";
import { GOOD_ORDERS, IMPORT_ORDERS } from "./support/orders";
import { RUN_DETAILS, RUN_LIST, Studio } from "./support/studio";

const SORT = "Sort";
const sorting = (steps: object[]): object => ({
  version: 1,
  automations: [{ name: SORT, trigger: { type: "manual" }, steps }],
});
const BRANCHING = sorting([
  { type: "if", condition: "true" },
  { type: "notify", text: "Hello" },
]);

test("the main job is built, tried, saved and run", async ({ folder, sftp, shop, studio }) => {
  await sftp.deliver("monday.csv", GOOD_ORDERS);
  const builder = await Builder.open(studio, "New automation");
  await studio.sees(BANNER, "cannot be saved");

  await studio.press("Browse: Folder");
  await studio.press("Add location");
  const { host, port, user, root, host_key } = sftp.location;
  const fields = { Name: "partner", Server: host, Port: port, "User name": user };
  for (const [label, value] of Object.entries(fields)) await builder.fill(label, String(value));
  await builder.choose("Log in with", "Private key");
  await studio.browser.$('dialog input[type="file"]').addValue(join(folder, "sftp", "user_key"));
  await builder.click('//dialog//label[.="Folder"]');
  await builder.type(String(root));
  await studio.press("Save and test");
  await studio.sees("dialog", String(host_key));
  await studio.press("Trust this server");
  await studio.press("Done");
  await studio.press("in");
  await studio.sees("dialog", "partner:/in/");
  await studio.press("Use this folder");

  await builder.fill("File types", "csv");
  await builder.choose("The file’s content", "Run the steps for each line");
  await builder.fill("On success, move it to", "/archive/");
  await studio.press("Choose a sample");
  await studio.press("monday.csv");
  await studio.sees(`${FORM} table`, "sku", "JAM");

  await builder.drag(builder.tool("Webhook"), builder.slot("Steps"));
  await builder.fill("URL", shop.url);
  await expect.poll(() => builder.error("URL")).toContain("Allow the local network");
  await studio.press("Allow the local network");
  await builder.fill("Body", "data");
  await studio.sees('[aria-label="Result of Body"]', "TEA");
  await studio.press("Next line");
  await studio.sees('[aria-label="Result of Body"]', "JAM");

  await builder.drag(builder.tool("Notify"), builder.slot("If anything fails"));
  await builder.shows("Steps: Webhook", "If anything fails: Notify");
  await builder.click("h1 button");
  await builder.fill("Name", IMPORT_ORDERS);

  await studio.press("Dry run");
  await studio.sees(BANNER, "Dry run passed", "/archive/monday.csv");
  await studio.sees("[data-step]", shop.url, "JAM");
  expect(shop.accepted).toEqual([]);

  await studio.press("Save");
  await studio.sees("dialog", "1 file is already in partner:/in");
  await studio.press("Only new files");
  await studio.sees("dialog", "only this once");
  await studio.press("Done");
  await studio.press("Files");
  await studio.sees('ul[aria-label="Files"]', "monday.csv", "Passed over");

  await studio.press(`Run now: ${IMPORT_ORDERS}`);
  await builder.click('//dialog//label[contains(., "monday.csv")]');
  await studio.press("Run");
  await studio.sees(RUN_LIST, "monday.csv");
  await studio.sees(RUN_DETAILS, "Succeeded", "3 succeeded");
  expect(shop.accepted.map(({ id }) => id)).toEqual(["001", "002", "003"]);
  expect(await sftp.list("archive")).toEqual(["monday.csv"]);

  await studio.press("Open in builder");
  await studio.sees('[aria-label="Sample"]', "monday.csv", "Line 1 of 3");
});

test("a step is dragged into a branch, out and into the error lane", async ({ studio }) => {
  await studio.apply(BRANCHING);
  const builder = await Builder.open(studio, `Open ${SORT}`);
  const notify = builder.card("Notify");

  await builder.drag(notify, builder.slot("Then"));
  await builder.shows("Steps: If", "Then: Notify");
  await builder.drag(notify, builder.slot("Steps", "1"), () => studio.screenshot("builder drag"));
  await builder.shows("Steps: Notify", "Steps: If");
  await builder.drag(notify, builder.slot("If anything fails"));
  await builder.shows("Steps: If", "If anything fails: Notify");

  await studio.press("Undo");
  await builder.shows("Steps: Notify", "Steps: If");
  await studio.press("Undo");
  await builder.shows("Steps: If", "Then: Notify");
  await studio.press("Undo");
  await builder.shows("Steps: If", "Steps: Notify");
  await studio.press("Redo");
  await builder.shows("Steps: If", "Then: Notify");
});

test("the keyboard moves, adds, copies, deletes and undoes", async ({ studio }) => {
  await studio.apply(BRANCHING);
  const builder = await Builder.open(studio, `Open ${SORT}`);
  async function keys(chord: string, ...steps: string[]): Promise<void> {
    await studio.browser.keys(chord.split("+"));
    if (steps.length > 0) await builder.shows(...steps);
  }

  await builder.click(builder.card("Trigger"));
  // Past the If and its two empty branches.
  for (let stop = 0; stop < 4; stop++) await keys("ArrowDown");
  await keys("Alt+ArrowUp", "Steps: If", "Otherwise: Notify");
  await keys("Alt+ArrowDown", "Steps: If", "Steps: Notify");
  await keys("Alt+ArrowDown", "Steps: If", "If anything fails: Notify");
  await keys("Control+z", "Steps: If", "Steps: Notify");
  await keys("Control+z", "Steps: If", "Otherwise: Notify");
  await keys("Control+z", "Steps: If", "Steps: Notify");

  await keys("a");
  await studio.has("dialog[open]");
  await builder.type("wait");
  await keys("Enter", "Steps: If", "Steps: Notify", "Steps: Delay");
  await keys("Control+c");
  await keys("Control+v", "Steps: If", "Steps: Notify", "Steps: Delay", "Steps: Delay");
  await keys("Enter");
  await builder.type("1");
  await keys("Escape");
  await keys("ArrowUp");
  await keys("Delete", "Steps: If", "Steps: Notify", "Steps: Delay");
  await keys("Control+s");
  await studio.sees("main header", "On");
  await expect.poll(() => studio.cli("export")).toMatch(/for: (15|51)m\s+id: delay_2/);
});

test("a draft with a mistake outlives the window, and cannot be saved", async ({ folder }) => {
  const first = await Studio.open(folder, "light");
  try {
    const builder = await Builder.open(first, "New automation");
    await builder.click(builder.tool("Copy"));
    await first.press("Save");
    await first.has('[aria-invalid="true"]');
    await first.sees(BANNER, "2 things to finish");
    await first.press("Automations");
    await first.sees("main", "Draft", "1 step");
  } finally {
    await first.close();
  }

  const second = await Studio.open(folder, "light");
  try {
    const builder = await Builder.open(second, "Continue New automation");
    await builder.shows("Steps: Copy");
    await second.sees(BANNER, "cannot be saved or switched on");
    expect(await second.cli("export")).not.toContain("New automation");
  } finally {
    await second.close();
  }
});

test("the YAML tab and the flow change each other", async ({ studio }) => {
  const YAML = "The automation as YAML";
  await studio.apply(BRANCHING);
  const builder = await Builder.open(studio, `Open ${SORT}`);
  await builder.click(builder.tool("Delay"));
  await studio.press("YAML");
  await expect.poll(() => builder.value(YAML)).toContain("type: delay");

  await builder.fill(YAML, "{name: Sort, trigger: {type: manual}, steps: [{type: fial}");
  await studio.sees('[aria-label="Mistakes"]', "keeps the last text");
  await studio.press("Flow");
  await studio.press("Save");
  await studio.sees('[aria-label="Messages"]', "Not saved");
  await builder.focus(YAML);
  await builder.type("]}");
  await studio.sees('[aria-label="Mistakes"]', "steps[0]", "fial");
  await studio.screenshot("builder yaml mistake");

  await builder.fill(YAML, "{name: Sort, trigger: {type: manual}, steps: [{type: fail}]}");
  await studio.press("Flow");
  await builder.shows("Steps: Fail");
});

test("a picked sample that holds HTML is shown as text", async ({ folder, studio }) => {
  const sample = join(folder, "notes.csv");
  await writeFile(sample, "id;note\n1;<b id=from-the-file>bold</b>\n");
  await studio.apply(sorting([{ type: "notify" }]));
  const builder = await Builder.open(studio, `Open ${SORT}`);
  await builder.choose("The file’s content", "Run the steps for each line");
  await studio.press("Choose a sample");
  await studio.browser.$('dialog input[type="file"]').addValue(sample);
  await studio.sees(`${FORM} table`, "<b id=from-the-file>");

  await builder.click(builder.card("Notify"));
  await builder.focus("Message");
  await studio.press("note");
  await studio.press("Dry run");
  await studio.sees("[data-step]", "<b id=from-the-file>");
  expect(await studio.browser.$("#from-the-file").isExisting()).toBe(false);
});

test("a flow of 200 steps can be edited and dragged", async ({ studio }) => {
  const step = (_: unknown, index: number): object => ({
    type: "notify",
    text: `Note ${index + 1}.`,
  });
  await studio.apply(sorting(Array.from({ length: 200 }, step)));
  const builder = await Builder.open(studio, `Open ${SORT}`);
  await builder.drag(builder.card("Note 3."), builder.slot("Steps", "1"));
  await studio.sees("[data-step]", "Note 3.");
  await builder.fill("Message", "First");
  await studio.sees(FLOW, "First", "Note 200.");

  // Held at the bottom edge, a step from the palette scrolls the flow.
  await builder.drag(builder.tool("Zip"), builder.card("Note 9."), async () => {
    await expect.poll(() => studio.browser.$("[data-flow]").getLocation("y")).toBeLessThan(-500);
  });
  await studio.sees(FLOW, "Zip");
});
