import { expect } from "vitest";
import { test } from "./support/fixtures";
import { Form } from "./support/form";
import { EVERY_MORNING, report, REPORT } from "./support/report";
import { AUTOMATION_LIST, RUN_DETAILS, type Studio } from "./support/studio";

const EXPRESSION = "Cron expression";
const NEXT_RUNS = '[aria-label="Next runs"]';
const PRESSED = 'dialog [aria-pressed="true"]';

async function edit(studio: Studio, folder: string, trigger: object): Promise<Form> {
  await studio.apply(report(folder, trigger));
  return Form.open(studio, REPORT, "Edit schedule…");
}

async function save(studio: Studio): Promise<string> {
  await studio.press("Save");
  await studio.sees("body", "Saved the schedule");
  return studio.cli("export");
}

/** The next runs as the schedule's own clock shows them, such as "Mon 04:05". */
async function runsInParis(form: Form): Promise<string[]> {
  const clock = new Intl.DateTimeFormat("en-GB", {
    weekday: "short",
    hour: "2-digit",
    minute: "2-digit",
    timeZone: "Europe/Paris",
  });
  const instants = await form.all(`${NEXT_RUNS} time`, "datetime");
  return instants.map((at) => clock.format(Date.parse(at ?? "")));
}

test("Monday and Thursday at 4:05 and 4:55, by clicks alone", async ({ folder, studio }) => {
  const form = await edit(studio, folder, EVERY_MORNING);
  await studio.has(PRESSED);
  await form.toggle("00", "05", "55");
  await studio.press("Hour");
  await form.toggle("09", "04");
  await studio.press("Weekday");
  await form.toggle("Mon", "Thu");

  const sentence = "At 04:05 and 04:55, on Monday and Thursday";
  await studio.sees(NEXT_RUNS, sentence);
  expect(await form.value(EXPRESSION)).toBe("5,55 4 * * 1,4");
  const runs = await runsInParis(form);
  expect(runs).toHaveLength(5);
  expect("Mon 04:05,Mon 04:55,Thu 04:05,Thu 04:55,".repeat(3)).toContain(runs.join());
  expect((await form.all(`${NEXT_RUNS} time`, "title"))[0]).toMatch(/04:[05]5.*Europe\/Paris/);

  expect(await save(studio)).toContain("5,55 4 * * 1,4");
  await studio.sees(AUTOMATION_LIST, "04:05 and 04:55", "Next run");
});

test("the expression, the presets and the grids move each other", async ({ folder, studio }) => {
  const form = await edit(studio, folder, EVERY_MORNING);
  await form.fill(EXPRESSION, "*/20 8 * * 2#2");
  await expect.poll(() => form.all(PRESSED)).toEqual(["00", "20", "40"]);
  await studio.press("Weekday");
  await expect.poll(() => form.all(PRESSED, "aria-label")).toEqual(["2nd Tue"]);

  await form.choose("Preset", "Twice a month");
  await expect.poll(() => form.all(PRESSED)).toEqual([]);
  await studio.press("Day");
  await studio.browser.keys("Tab");
  await studio.browser.keys("End");
  await studio.browser.keys("Space");
  await expect.poll(() => form.value(EXPRESSION)).toBe("0 9 1,15,L * *");

  await form.fill(EXPRESSION, "0 25 * * *");
  await expect.poll(() => form.error(EXPRESSION)).toContain("25");
  await studio.press("Save");
  await studio.sees(NEXT_RUNS, "No times");
  expect(await studio.cli("export")).toContain("0 9 * * *");
});

test("a weekly repeat that ends, in another zone", async ({ folder, studio }) => {
  const daily = { type: "schedule", repeat: "daily", starts: "2091-01-01T07:30" };
  const form = await edit(studio, folder, daily);
  await form.choose("Repeats", "Weekly");
  await form.toggle("Tue", "Fri");
  await form.choose("Ends", "After a number of runs");
  await form.fill("Number of runs", "0");
  await expect.poll(() => form.error("Number of runs")).not.toBe("");
  await form.fill("Number of runs", "3");
  await expect.poll(() => runsInParis(form)).toEqual(["Tue 07:30", "Fri 07:30", "Tue 07:30"]);

  await form.fill("Time zone", "new york");
  await studio.browser.keys("Enter");
  await expect.poll(() => runsInParis(form)).toEqual(["Tue 13:30", "Fri 13:30", "Tue 13:30"]);
  expect(await save(studio)).toMatch(/America\/New_York[^]*weekly/);
});

test("a run that a clock change moves has a note", async ({ folder, studio }) => {
  await edit(studio, folder, { type: "schedule", cron: "30 2 * 3 0", starts: "2091-03-01T00:00" });
  await expect.poll(() => new Form(studio).all(`${NEXT_RUNS} li p`)).toHaveLength(1);
  await studio.screenshot("clock change");
});

test("a folder's poll is a duration or cron", async ({ folder, studio }) => {
  const trigger = { type: "file", folder: "disk:/", extensions: ["csv"], poll: "30s" };
  const form = await edit(studio, folder, trigger);
  await form.fill("Every", "0");
  await studio.press("Save");
  await expect.poll(() => form.error("Every")).toContain("at least");

  await form.choose("Check the folder", "At set times (cron)");
  await form.choose("Preset", "Weekday office hours");
  await studio.sees('[aria-label="Next checks"]', "Monday");
  expect(await save(studio)).toContain("0 8-18 * * 1-5");
});

test("Halt stops a run that waits in a delay", async ({ folder, studio }) => {
  await studio.apply(report(folder, EVERY_MORNING));
  await studio.press("Run now");
  await studio.sees(RUN_DETAILS, "Waiting", "Resumes at", "Delay");
  expect(await studio.violations()).toEqual([]);
  await studio.screenshot("waiting run");

  await studio.press("Halt");
  await studio.sees(RUN_DETAILS, "Halted");
  await expect.poll(() => new Form(studio).all(`${RUN_DETAILS} button`)).not.toContain("Halt");
});
