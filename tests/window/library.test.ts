import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { Builder, FORM } from "./support/builder";
import { test } from "./support/fixtures";
import { Form } from "./support/form";
import { BY_HAND, disk } from "./support/inbox";
import { inspectSizes } from "./support/inspect";
import { run } from "./support/process";
import { RUN_DETAILS, type Studio } from "./support/studio";

const FILE_PICKER = 'dialog input[type="file"]';
const COMPLETIONS = ".cm-tooltip-autocomplete";

async function runAndOpen(studio: Studio, automation: string): Promise<void> {
  await studio.cli("run", automation);
  await studio.press("History");
}

test("a key is generated in the builder, and encrypts a file", async ({ folder, studio }) => {
  const locations = await disk(folder, { "pay.csv": "id\n1\n" });
  const steps = [{ type: "pgp_encrypt", source: "disk:/in/pay.csv", key: "bank" }];
  const automations = ["Seal", "Other"].map((name) => ({ name, trigger: BY_HAND, steps }));
  await studio.apply({ version: 1, locations, automations });
  const builder = await Builder.open(studio, "Open Seal");
  await builder.click(builder.card("Encrypt"));
  await studio.press("New key for Recipient’s key");
  await builder.fill("Name", "ours");
  await builder.choose("How", "Generate a key pair");
  await builder.fill("Owner", "Acme");
  await builder.choose("Kind", "Curve25519, newer and faster");
  await studio.press("Generate key");
  await expect.poll(() => builder.value("Recipient’s key")).toBe("ours");
  await inspectSizes(studio, "library encrypt");
  await studio.press("Save");
  await expect.poll(() => studio.cli("export")).toContain("key: ours");
  await runAndOpen(studio, "Seal");
  await studio.sees(RUN_DETAILS, "Encrypt", "pay.csv.pgp");
  expect(await readFile(join(folder, "disk/in/pay.csv.pgp"), "utf8")).toContain("PGP MESSAGE");

  await studio.press("Library");
  await studio.press("Keys");
  await studio.sees("table", "ours", "Private", "Acme", "Seal", "bank", "Missing");
  await studio.press("Details: ours");
  await studio.sees("dialog", "PGP PUBLIC KEY");
  await inspectSizes(studio, "library key");
  await studio.press("Save public half");
  expect(await studio.download("ours.asc")).not.toContain("PRIVATE");

  // Its own public half would cost the private one, so that needs consent.
  await studio.press("New key");
  await builder.fill("Name", "ours");
  await studio.browser.$(FILE_PICKER).addValue(join(folder, "user/Downloads/ours.asc"));
  await studio.press("Replace key");
  await expect.poll(() => builder.error("Name")).toContain("would be lost");
  await inspectSizes(studio, "library key import");
  await studio.press("Replace it even if its private half is lost for good");
  await studio.press("Replace key");
  await studio.sees("table", "Public");
  await studio.press("Audit");
  await studio.sees("table", "Key saved");
});

test("a key in use that expires soon is warned of", async ({ folder, studio }) => {
  const gpg = ["--homedir", folder, "--batch", "--pinentry-mode", "loopback", "--passphrase", ""];
  const file = join(folder, "bank.gpg");
  try {
    await run("gpg", [...gpg, "--quick-generate-key", "Bank", "future-default", "default", "9d"]);
    await run("gpg", [...gpg, "--output", file, "--export"]);
  } finally {
    await run("gpgconf", ["--homedir", folder, "--kill", "gpg-agent"]);
  }
  const steps = [{ type: "pgp_encrypt", source: "disk:/in/pay.csv", key: "bank" }];
  const automations = [{ name: "Seal", trigger: BY_HAND, steps }];
  await studio.apply({ version: 1, locations: await disk(folder), automations });
  await studio.press("Library");
  await studio.press("Keys");
  await studio.press("Import: bank");
  await studio.browser.$(FILE_PICKER).addValue(file);
  await studio.press("Import key");
  await studio.sees('[aria-label="Status"]', "The key “bank” expires on");
  await studio.press("Automations");
  await studio.press("Show keys");
  await studio.sees("table", "Bank", "Public");
  await inspectSizes(studio, "library keys");
});

describe.each(["light", "dark"] as const)("in the %s theme", (theme) => {
  test.override({ theme });

  test("a script is typed, completed and run", async ({ studio }) => {
    const steps = [{ type: "command", program: "echo", args: ["one two"] }];
    await studio.apply({ version: 1, automations: [{ name: "Sum", trigger: BY_HAND, steps }] });
    const builder = await Builder.open(studio, "Open Sum");
    await builder.click(builder.card("Command"));
    await studio.press("Add argument");
    await builder.fill("Argument 2", "three");
    await inspectSizes(studio, `library command ${theme}`);

    await builder.add("Script");
    await builder.fill("Code", "Log.Inf");
    await studio.sees(COMPLETIONS, "Log.Info");
    await studio.screenshot(`library completion ${theme}`);
    expect(await studio.violations()).toEqual([]);
    await studio.browser.keys("Tab");
    await builder.type('"Adding up"');
    await studio.browser.keys("End");
    await studio.browser.keys("Enter");
    await builder.type("6 * * 7");
    await studio.sees(FORM, "Line 2:");
    expect(await builder.all(".cm-mistaken-line")).toEqual(["6 * * 7"]);
    await inspectSizes(studio, `library script mistake ${theme}`);
    for (let left = 3; left > 0; left--) await studio.browser.keys("Backspace");
    await builder.type("7");
    await studio.press("Save");
    await expect.poll(() => studio.cli("export")).toContain("6 * 7");

    await runAndOpen(studio, "Sum");
    await studio.sees(RUN_DETAILS, "Script", "42", "Adding up", "What it printed");
    await inspectSizes(studio, `library script run ${theme}`);
  });

  test("importing code shows it and asks first", async ({ folder, studio }) => {
    const file = join(folder, "shared.yaml");
    const steps = [
      { type: "script", script: "tidy" },
      { type: "command", program: "echo", args: ["<b>hi</b>"] },
    ];
    const automations = [{ name: "Shared", trigger: BY_HAND, steps }];
    const scripts = { tidy: { code: '// Tidies up\nLog("tidy")' } };
    await writeFile(file, JSON.stringify({ version: 1, scripts, automations }));
    await studio.press("Import…");
    await studio.browser.$(FILE_PICKER).addValue(file);
    await studio.sees("dialog", "1 automation and 1 script", 'Log("tidy")', "<b>hi</b>");
    const submit = studio.browser.$('dialog [type="submit"]');
    expect(await submit.isEnabled()).toBe(false);
    await studio.press("I trust this code to run here");
    await inspectSizes(studio, `library import ${theme}`);
    await studio.click('dialog [type="submit"]');

    await studio.sees('[aria-label="Messages"]', "Imported");
    await studio.press("Library");
    await studio.press("Scripts");
    await studio.sees("table", "tidy", "Shared");
    await studio.press("Enabled: tidy");
    await expect.poll(() => studio.cli("export")).toContain("enabled: false");
    await inspectSizes(studio, `library scripts ${theme}`);
    await studio.press("Edit tidy");
    await new Form(studio).fill("Code", "file.na");
    await studio.sees(COMPLETIONS, "file.name");
    await studio.browser.keys("Escape");
    await studio.browser.keys("Escape");
    await inspectSizes(studio, `library script ${theme}`);
    await studio.press("Save script");
    await studio.sees("table", "file.na");
  });
});
