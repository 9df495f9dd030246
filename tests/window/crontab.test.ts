import { describe, expect } from "vitest";
import { Key } from "webdriverio";
import { test } from "./support/fixtures";
import { Form } from "./support/form";
import { inspectSizes } from "./support/inspect";
import { AUTOMATION_LIST } from "./support/studio";

const CRONTAB = "# Nightly report\n30 2 * * * echo reported\n@reboot echo started";

describe.each(["light", "dark"] as const)("in the %s theme", (theme) => {
  test.override({ theme });

  test("a crontab shows its warnings and commands, and arrives paused", async ({ studio }) => {
    const form = new Form(studio);
    await studio.press("Import a crontab…");
    await form.fill("Crontab", "#");
    await studio.sees("dialog", "no job to import");
    await form.fill("Crontab", CRONTAB.replaceAll("\n", Key.Enter));
    await studio.sees("dialog", "Line 3 is left out", "no trigger for the machine's start");
    await studio.has('dialog button[type="submit"]:enabled');
    await inspectSizes(studio, `crontab ${theme}`);

    await studio.press("Continue");
    await studio.sees('[aria-label="Code in the file"]', "Nightly report", "echo reported");
    await studio.has('dialog button[type="submit"]:disabled');
    await inspectSizes(studio, `crontab confirmation ${theme}`);
    expect(await studio.cli("export")).not.toContain("Nightly report");

    await studio.press("I trust this code to run here");
    await studio.press("Import");
    await studio.has(`${AUTOMATION_LIST} [aria-label="Nightly report"][aria-checked="false"]`);
  });
});
