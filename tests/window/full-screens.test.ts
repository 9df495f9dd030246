import { describe } from "vitest";
import { test } from "./support/fixtures";
import { Form } from "./support/form";
import { csvOf, disk, failWhen, INBOX, INBOX_BY_LINE } from "./support/inbox";
import { inspectSizes } from "./support/inspect";
import { AUTOMATION_LIST, RUN_DETAILS } from "./support/studio";

const AUTOMATIONS = [
  {
    name: "Import orders",
    tags: ["shop", "finance"],
    trigger: INBOX_BY_LINE,
    steps: [failWhen("$number(data.id) > 40", "{{data.sku}} is out of stock")],
    on_error: [{ type: "notify" }],
  },
  {
    name: "Fetch price lists",
    tags: ["shop"],
    trigger: { ...INBOX, folder: "share:/" },
    steps: [],
  },
  { name: "Morning report", trigger: { type: "schedule", cron: "0 9 * * 1-5" }, steps: [] },
];

describe.each(["light", "dark"] as const)("in the %s theme", (theme) => {
  test.override({ theme });

  test("full Automations and History pass axe at both sizes", async ({ folder, studio }) => {
    const inspect = (screen: string): Promise<void> => inspectSizes(studio, `${screen} ${theme}`);

    await inspect("no automations");
    const files = { "monday.csv": csvOf(12), "tuesday.csv": csvOf(30), "friday.csv": csvOf(120) };
    const share = { type: "local", root: `${folder}/not mounted` };
    const locations = { ...(await disk(folder, files)), share };
    await studio.apply({ version: 1, locations, automations: AUTOMATIONS });
    await studio.sees(AUTOMATION_LIST, "Test connection…");
    await studio.has('[data-status="failed"]');
    await inspect("full automations");

    await studio.press("Import, export and more");
    await studio.press("Import…");
    const field = await new Form(studio).control("Workspace YAML");
    await field.setValue(
      "{version: 1, automations: [{name: Morning report, trigger: {type: manual}, steps: []}]}",
    );
    await studio.sees("dialog", "Replaces yours");
    await inspect("import");
    await studio.press("Cancel");

    await studio.click('[data-status="failed"]');
    await studio.sees(RUN_DETAILS, "1–50 of 80", "Log");
    await inspect("full history");
    await studio.browser.execute(() => document.querySelector('[role="log"]')?.scrollIntoView());
    await inspect("log");

    await new Form(studio).fill("Search by file name", "sunday");
    await studio.sees("main", "No run matches");
    await inspect("no match");
  });
});
