import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdir, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "vitest";
import { test } from "./support/fixtures";
import { Form } from "./support/form";
import { inspectSizes } from "./support/inspect";
import { DAILY, GREET, office } from "./support/office";
import { BINARIES, RUN_DETAILS, Studio } from "./support/studio";

const MESSAGES = '[aria-label="Messages"]';

test("the palette goes to screens, and runs and pauses automations", async ({ folder, studio }) => {
  async function command(typed: string, meant: string): Promise<void> {
    await studio.browser.keys(["Control", "k"]);
    await studio.has('[role="combobox"]:focus');
    await new Form(studio).type(typed);
    await studio.sees('dialog [aria-selected="true"]', meant);
    await studio.browser.keys("Enter");
  }

  await studio.apply(office(folder));
  await command("loc", "Go to Locations");
  await studio.sees("h1", "Locations");
  await command("pause daily", `Pause ${DAILY}`);
  await studio.sees(MESSAGES, `Paused ${DAILY}`);
  expect(await studio.cli("list")).toContain("paused");

  await command("run greet", `Run ${GREET}`);
  await studio.has(RUN_DETAILS);
  await studio.sees(MESSAGES, `${GREET}: <b>Hello</b>`);
  await command("new", "New automation");
  await studio.has('nav[data-yielding="true"]');
  expect(await studio.browser.$('nav[aria-label="Screens"]').getSize("width")).toBeLessThan(60);
  await studio.screenshot("sidebar as icons");
});

test("the window says that the engine went away, and recovers", async ({ folder }) => {
  const home = join(folder, "home");
  const env = { ...process.env, FILEWRIGHT_HOME: home, FILEWRIGHT_KEY_STORE: "file" };
  const engine = spawn(join(BINARIES, "filewright"), ["serve"], { env });
  let studio: Studio | undefined;
  try {
    await once(engine.stdout, "data");
    studio = await Studio.open(folder, "light");
    // Once it has heard of a change, the window is known to follow this engine.
    await studio.apply(office(folder));
    await studio.sees("main", DAILY);

    // The window would take over at once, unless the data folder is out of reach meanwhile.
    await rename(home, `${home}-away`);
    await writeFile(home, "");
    engine.kill("SIGKILL");
    await studio.sees('[aria-label="Status"]', "The engine went away");
    await inspectSizes(studio, "engine away");

    await rm(home);
    await rename(`${home}-away`, home);
    await studio.sees(MESSAGES, "is back");
    expect(await new Form(studio).all('[aria-label="Status"]')).toEqual([]);
    await studio.cli("run", GREET);
    await studio.sees(MESSAGES, GREET);
  } finally {
    engine.kill("SIGKILL");
    await studio?.close();
  }
});

test("start at login adds an entry and takes it away", async ({ folder, studio }) => {
  await studio.press("Settings");
  for (const on of [true, false]) {
    await studio.has('[aria-label="Start at login"]:enabled');
    await studio.press("Start at login");
    await studio.has(`[aria-label="Start at login"][aria-checked="${String(on)}"]`);
    expect(await readdir(join(folder, "user/.config/autostart"))).toHaveLength(on ? 1 : 0);
  }
});
