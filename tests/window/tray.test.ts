import { describe, expect } from "vitest";
import { test } from "./support/desktop";
import { BY_HAND } from "./support/inbox";
import { RUN_DETAILS, RUN_LIST, type Studio } from "./support/studio";

const WORKSPACE = {
  version: 1,
  automations: [
    { name: "Tidy up", trigger: BY_HAND, steps: [] },
    { name: "Break", trigger: BY_HAND, steps: [{ type: "fail", message: "As planned" }] },
  ],
};

async function isRunning(studio: Studio): Promise<boolean> {
  return studio.browser.getTitle().then(
    () => true,
    () => false,
  );
}

test("the tray's menu pauses and resumes everything", async ({ studio, tray }) => {
  await studio.apply(WORKSPACE);
  await expect.poll(() => tray.labels()).toContain("Run now > Tidy up");
  expect((await tray.labels()).filter((label) => !label.includes(">"))).toEqual([
    "Open Filewright",
    "Run now",
    "Pause all",
    "Quit",
  ]);
  await expect.poll(() => tray.title()).toBe("Filewright: idle");

  await tray.click("Pause all");
  await expect.poll(() => tray.title()).toBe("Filewright: paused");
  expect(await studio.cli("export")).toContain("enabled: false");
  await studio.screenshot("all paused");

  await tray.click("Resume all");
  await expect.poll(() => tray.title()).toBe("Filewright: idle");
});

test("the tray starts a run, shows that it failed, and opens it", async ({ studio, tray }) => {
  await studio.apply(WORKSPACE);
  await tray.click("Run now > Break");
  await expect.poll(() => tray.title()).toBe("Filewright: failed");

  await tray.click("Failed: Break");
  await studio.sees(RUN_DETAILS, "Break", "As planned");
  expect(await studio.browser.$(RUN_LIST).getText()).not.toContain("Mail");
});

test("closing the window leaves the engine in the tray", async ({ studio, tray, windows }) => {
  await studio.apply(WORKSPACE);
  await windows.close();
  await expect.poll(windows.shown).toBe(0);

  await tray.click("Run now > Tidy up");
  await expect.poll(() => tray.labels()).toContain("Succeeded: Tidy up");

  await tray.click("Open Filewright");
  await expect.poll(windows.shown).toBe(1);
  await studio.has('[role="toolbar"] [data-status="succeeded"]');

  await tray.click("Quit");
  await expect.poll(() => isRunning(studio)).toBe(false);
});

test("a second launch raises the first window and exits", async ({ studio, windows }) => {
  await studio.press("History");
  await windows.close();
  await expect.poll(windows.shown).toBe(0);

  await studio.launchAgain();

  await expect.poll(windows.shown).toBe(1);
  await studio.sees("main", "No runs yet");
});

describe("on a desktop without a tray", () => {
  test.override({ hasTray: false });

  test("closing the window quits", async ({ studio, windows }) => {
    await windows.close();
    await expect.poll(() => isRunning(studio)).toBe(false);
  });
});
