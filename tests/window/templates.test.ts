import { expect } from "vitest";
import { test } from "./support/fixtures";
import { Form } from "./support/form";
import { EVERY_MORNING, report, REPORT } from "./support/report";
import type { Studio } from "./support/studio";

const TEXT = ".cm-content";
const OFFERS = ".cm-tooltip-autocomplete";
const RESULT = '[aria-label="Result of Template"]';

async function open(studio: Studio, folder: string): Promise<Form> {
  await studio.apply(report(folder, EVERY_MORNING));
  const form = await Form.open(studio, REPORT, "Try a template…");
  await form.focus("Template");
  return form;
}

test("a template completes names and shows its result", async ({ folder, studio }) => {
  const form = await open(studio, folder);
  await form.type("file");
  await studio.sees(RESULT, "file");
  expect(await form.all(OFFERS), "plain text is not completed").toEqual([]);

  await form.type(" {{file.nam");
  await studio.sees(OFFERS, "file.name");
  // The editor's own styles place the list, so this shows that the CSP let them in.
  expect((await studio.browser.$(OFFERS).getCSSProperty("position")).value).toBe("fixed");
  await studio.click(`${OFFERS} li`);
  await studio.sees(RESULT, "file orders.csv");

  await form.type(" for ");
  await studio.press("Item name");
  await studio.sees(TEXT, "file {{file.name}} for {{data.`Item name`}}");
  await studio.sees(RESULT, "file orders.csv for Desk lamp");

  await form.fill("Sample file", "/in/may.csv");
  await studio.sees(RESULT, "file may.csv for");
});

test("a column lands where its chip is dropped", async ({ folder, studio }) => {
  const form = await open(studio, folder);
  await form.type(" is due");
  const line = await studio.browser.$(".cm-line").getLocation();
  await studio.browser
    .action("pointer")
    .move({ origin: await studio.browser.$("button=total").getElement() })
    .down()
    .move({ x: Math.round(line.x) + 40, y: Math.round(line.y) + 40 })
    .pause(60)
    .move({ x: Math.round(line.x) + 4, y: Math.round(line.y) + 8 })
    .pause(200)
    .up()
    .perform();
  await studio.sees(RESULT, "129.5 is due");
  expect(await form.all(TEXT)).toEqual(["{{data.total}} is due"]);
});

test("a mistake is underlined at its place", async ({ folder, studio }) => {
  const form = await open(studio, folder);
  await form.type("é {{ $upercase(file.name) }}");
  await expect.poll(() => form.error("Template")).toContain("$uppercase");
  expect((await form.all(".cm-mistake")).join("")).toBe("$upercase");

  await form.fill("Template", "{{ $uppercase(file.name) }}");
  await studio.sees(RESULT, "ORDERS.CSV");
  expect(await form.all(".cm-mistake")).toEqual([]);
});

test("a path stays on one line, and Escape closes the list first", async ({ folder, studio }) => {
  const form = await open(studio, folder);
  await form.choose("Written as", "A path");
  await form.fill("Template", "/out/");
  await studio.browser.keys("Enter");
  await form.type("{{da");
  await studio.has(OFFERS);
  await studio.browser.keys("Escape");
  await expect.poll(() => form.all(OFFERS)).toEqual([]);
  expect(await form.all(".cm-line")).toEqual(["/out/{{da"]);
});
