import { expect } from "vitest";
import { test } from "./support/fixtures";
import { Form } from "./support/form";
import { BY_HAND, csvOf, disk, failWhen, INBOX, INBOX_BY_LINE } from "./support/inbox";
import { RUN_DETAILS, RUN_LIST, type Studio } from "./support/studio";

const GRID = 'table[aria-label="Failed lines"]';
const MARKUP = "<img id=injected src=x>.csv";

async function lists(studio: Studio, ...files: string[]): Promise<void> {
  const titles = (): Promise<(string | null)[]> => new Form(studio).all(`${RUN_LIST} strong`);
  await expect.poll(async () => (await titles()).sort()).toEqual(files.sort());
}

test("runs are filtered by state, file name, time and day", async ({ folder, studio }) => {
  const locations = await disk(folder, { "monday.csv": "a", "broken.csv": "b", [MARKUP]: "c" });
  const steps = [failWhen('file.name = "broken.csv"', "It is broken")];
  await studio.apply({
    version: 1,
    locations,
    automations: [{ name: "Sort", trigger: INBOX, steps }],
  });
  await studio.press("History");
  await lists(studio, "monday.csv", "broken.csv", MARKUP);
  expect(await studio.browser.$("#injected").isExisting()).toBe(false);

  await studio.press("Any state");
  await studio.click('//*[@role="menuitemradio"][.="Failed"]');
  await lists(studio, "broken.csv");
  await studio.sees(RUN_DETAILS, "It is broken");

  await new Form(studio).fill("Search by file name", "MON");
  await studio.sees("main", "No run matches");
  await studio.press("Failed");
  await studio.press("Any state");
  await lists(studio, "monday.csv");
  await studio.sees(RUN_DETAILS, "monday.csv");

  await studio.press("Clear filters");
  // The day is found by its runs, so that midnight may pass during the test.
  const day = '[aria-label="Runs by day"] button';
  await studio.click(`${day}:last-child`);
  await studio.sees("main", "No run matches");
  await studio.has(`${day}[aria-label$="1 failed"]`);
  await studio.click(`${day}[aria-label$="1 failed"]`);
  await studio.sees(RUN_LIST, "broken.csv");

  await studio.press("Clear filters");
  await studio.press("Any time");
  await studio.press("Last 7 days");
  await lists(studio, "monday.csv", "broken.csv", MARKUP);
});

test("failed lines are paged, and exported whole", async ({ folder, studio }) => {
  const steps = [failWhen("$number(data.id) > 10", "No stock")];
  await studio.apply({
    version: 1,
    locations: await disk(folder, { "orders.csv": csvOf(130) }),
    automations: [{ name: "Orders", trigger: INBOX_BY_LINE, steps }],
  });
  await studio.press("History");
  await studio.sees(RUN_DETAILS, "10 succeeded, 120 failed", "1–50 of 120");
  await studio.sees(GRID, "customer", "sku", "No stock", "Customer 11");

  await studio.press("Next page");
  await studio.sees(GRID, "Customer 61", "Customer 110");
  await studio.press("Next page");
  await studio.sees(GRID, "Customer 130");
  await studio.press("Previous page");
  await studio.sees(RUN_DETAILS, "51–100 of 120", "Customer 61");

  await studio.press("Export CSV");
  const rows = (await studio.download("Failed lines of run 1.csv")).trim().split(/\r?\n/);
  expect(rows).toHaveLength(121);
  expect(rows[1]).toContain("11,Customer 11,TEA");

  await studio.press("Rerun");
  await studio.sees("dialog", "10 lines already succeeded");
  await studio.press("Rerun everything");
  await studio.sees(RUN_DETAILS, "As a rerun", "Run 2");
});

test("the log follows a run, which is halted and run again", async ({ shop, studio }) => {
  const letGo = shop.hold();
  const steps = [
    { type: "webhook", url: shop.url, local_network: true },
    { type: "notify", text: "Starting <b>now</b>" },
    { type: "delay", for: "1h" },
  ];
  await studio.apply({ version: 1, automations: [{ name: "Slow", trigger: BY_HAND, steps }] });
  await studio.press("Run now: Slow");
  await studio.sees('[role="log"]', "Started");
  letGo();
  await studio.sees('[role="log"]', "Started", "Starting <b>now</b>");
  await studio.sees(RUN_DETAILS, "Resumes at");
  await studio.screenshot("waiting run");

  await studio.press("Halt");
  await studio.sees(RUN_DETAILS, "Halted");

  await studio.press("Rerun");
  await studio.sees(RUN_DETAILS, "Run 2", "Rerun of", "Waiting");
});

test("a run in progress gives its rate and the time left", async ({ folder, shop, studio }) => {
  const letGo = shop.hold();
  const post = { type: "webhook", url: shop.url, local_network: true, body: "data" };
  const steps = [{ type: "if", condition: "$number(data.id) > 20", then: [post] }];
  await studio.press("History");
  await studio.apply({
    version: 1,
    locations: await disk(folder, { "orders.csv": csvOf(30) }),
    automations: [{ name: "Orders", trigger: INBOX_BY_LINE, steps }],
  });
  await studio.sees(RUN_DETAILS, "20 of 30 lines", " left");
  await studio.screenshot("run in progress");

  letGo();
  await studio.sees(RUN_DETAILS, "30 succeeded");
});
