import { describe, expect } from "vitest";
import { test } from "./support/fixtures";
import { IMPORT_ORDERS, importOrders, ONE_BAD_ORDER } from "./support/orders";
import { AUTOMATION_LIST, RUN_DETAILS } from "./support/studio";

describe.each(["light", "dark"] as const)("in the %s theme", (theme) => {
  test.override({ theme });

  test("axe finds no violation on any screen", async ({ sftp, shop, studio }) => {
    async function inspect(screen: string): Promise<void> {
      expect.soft(await studio.violations(), screen).toEqual([]);
      await studio.screenshot(`${screen} ${theme}`);
    }

    const dark = await studio.browser.execute(
      () => matchMedia("(prefers-color-scheme: dark)").matches,
    );
    expect(dark, "the window follows the system's theme").toBe(theme === "dark");
    await inspect("welcome");

    await studio.press("History");
    await studio.sees("main", "No runs yet");
    await inspect("empty history");

    await studio.apply(importOrders(sftp, shop));
    await sftp.deliver("tuesday.csv", ONE_BAD_ORDER);
    await studio.has(`${RUN_DETAILS} table`);
    await studio.has('[role="option"] [aria-label="Failed"]');
    await inspect("history");

    await studio.press("Automations");
    await studio.sees(AUTOMATION_LIST, IMPORT_ORDERS);
    await inspect("automations");

    await studio.press("Run now");
    await studio.press("tuesday.csv");
    await inspect("run now");
    await studio.press("Cancel");

    await studio.press(`More for ${IMPORT_ORDERS}`);
    await studio.has('[role="menu"]');
    await inspect("menu");

    await studio.press("Rotate signing secret…");
    await studio.sees("dialog", "Rotate secret");
    await inspect("confirmation");

    await studio.press("Rotate secret");
    await studio.sees("dialog", "only this once");
    await inspect("signing secret");
    await studio.press("Done");

    await sftp.remove("in");
    await studio.sees(AUTOMATION_LIST, "Check again");
    await inspect("problem");
  });
});
