import { expect } from "vitest";
import { test } from "./support/fixtures";
import { Form } from "./support/form";
import { DAILY, GREET, office } from "./support/office";
import { RUN_DETAILS } from "./support/studio";

test("secrets are stored, flagged when missing, and removed", async ({ folder, studio }) => {
  const form = new Form(studio);
  const partner = { type: "sftp", host: "127.0.0.1", user: "me", password: { secret: "login" } };
  await studio.apply(office(folder, { partner }));
  await studio.press("Library");
  await studio.sees("table", "login", "Missing", "partner");
  await studio.press("Set value: login");
  await studio.press("Save secret");
  await expect.poll(() => form.error("Value")).toContain("cannot be empty");
  await form.fill("Value", "sesame");
  await studio.press("Save secret");
  await studio.has('[aria-label="Replace: login"]');

  await studio.press("New secret");
  await form.fill("Name", "<i>spare</i>");
  // Text of several lines, as a key is, reaches the clipboard from a box made for that.
  await studio.browser.execute(() => {
    const box = Object.assign(document.createElement("textarea"), { value: "open\nsesame\n" });
    document.querySelector("dialog")?.append(box);
    box.focus();
    box.select();
  });
  await studio.browser.keys(["Control", "x"]);
  await form.focus("Value");
  await studio.browser.keys(["Control", "v"]);
  await expect.poll(() => form.value("Value")).toBe("2 lines, hidden");
  await studio.press("Save secret");
  await studio.sees("table", "<i>spare</i>", "Not used");
  expect(await studio.browser.getPageSource()).not.toContain("sesame");

  await studio.press("Remove <i>spare</i>");
  await studio.press("Remove");
  await expect.poll(() => form.all("tbody strong")).toEqual(["login"]);
});

test("settings are saved, or refused on their field", async ({ studio }) => {
  const form = new Form(studio);
  await studio.press("Settings");
  await form.fill("Run timeout", "soon");
  await studio.browser.keys("Enter");
  await expect.poll(() => form.error("Run timeout")).not.toBe("");
  await studio.browser.keys("Escape");

  await form.fill("Runs at once", "7");
  await studio.press("Save");
  await studio.sees('[aria-label="Messages"]', "Setting saved");
  expect(await studio.cli("export")).toContain("concurrent_runs: 7");

  await studio.press("Run automations");
  await studio.sees('[aria-label="Status"]', "All automations are paused");
  await studio.press("Resume all");
  await studio.has('[aria-label="Run automations"][aria-checked="true"]');
  expect(await form.all('[aria-label="Status"]')).toEqual([]);

  await studio.press("Back up now");
  await studio.sees('[aria-label="Messages"]', "Downloads/filewright-");
  await studio.screenshot("settings backup");
});

test("the calendar follows the schedules and opens them", async ({ folder, studio }) => {
  const daily = (): Promise<unknown[]> => new Form(studio).all(`main [title^="${DAILY}"]`);
  await studio.press("Calendar");
  await studio.sees("main", "Nothing is scheduled");
  await studio.apply(office(folder));
  await studio.sees("main", DAILY);
  await studio.press("Later");
  await expect.poll(daily).toHaveLength(7);
  await studio.press("Month");
  await studio.press("Later");
  await expect.poll(daily).toHaveLength(35);

  await studio.press(DAILY);
  await studio.has('nav[data-yielding="true"]');
});

test("the audit log is paged and searched, and leads to runs", async ({ studio }) => {
  const form = new Form(studio);
  const steps = Array.from({ length: 110 }, () => ({ type: "transform", expression: "1" }));
  const automations = [{ name: GREET, trigger: { type: "manual" }, steps }];
  await studio.apply({ version: 1, automations });
  await studio.cli("run", GREET);
  await studio.press("Audit");
  await expect.poll(() => form.all("tbody tr")).toHaveLength(100);
  await studio.press("Older");
  await studio.sees("table", "Automation created", GREET);

  await form.fill("Search the audit log", "manual");
  await expect.poll(() => form.all("tbody tr")).toHaveLength(1);
  await studio.sees("table", "Manual run");
  await studio.press("Run 1");
  await studio.has(RUN_DETAILS);
});
