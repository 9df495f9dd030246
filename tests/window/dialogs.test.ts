import { describe, expect } from "vitest";
import { test } from "./support/fixtures";
import { Form } from "./support/form";
import { EVERY_MORNING, report, REPORT } from "./support/report";

describe.each(["light", "dark"] as const)("in the %s theme", (theme) => {
  test.override({ theme });

  test("axe finds no violation in the schedule and template dialogs", async ({
    folder,
    studio,
  }) => {
    async function inspect(screen: string): Promise<void> {
      expect.soft(await studio.violations(), screen).toEqual([]);
      await studio.screenshot(`${screen} ${theme}`);
    }

    // One theme gets the smallest window.
    if (theme === "dark") await studio.browser.setWindowSize(1024, 640);
    await studio.apply(report(folder, EVERY_MORNING));
    const form = await Form.open(studio, REPORT, "Edit schedule…");
    await studio.sees("dialog", "in your time");
    await inspect("cron");

    await form.fill("Cron expression", "0 9 1 * 1");
    await studio.press("Weekday");
    await studio.sees("dialog", "No times");
    await inspect("cron refused");

    await form.choose("Repeats", "Weekly");
    await form.toggle("Mon");
    await form.choose("Ends", "On a date");
    await studio.press("Add a date");
    await inspect("repeat");

    await form.fill("Time zone", "am");
    await studio.has('dialog [role="option"]');
    await inspect("zones");
    await studio.browser.keys("Escape");
    await studio.press("Cancel");

    await Form.open(studio, REPORT, "Try a template…");
    await form.fill("Template", "Order {{data.id}} in {{file.nmae}}");
    await studio.has(".cm-mistake");
    await inspect("template mistake");

    await form.fill("Template", "Order {{d");
    await studio.has(".cm-tooltip-autocomplete");
    await inspect("template completion");
  });
});
