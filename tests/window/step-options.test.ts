import { expect } from "vitest";
import { Builder } from "./support/builder";
import { test } from "./support/fixtures";
import { disk, INBOX } from "./support/inbox";
import { inspectSizes } from "./support/inspect";
import type { Studio } from "./support/studio";

const NAME = "Gather";

async function open(studio: Studio, folder: string, more: object): Promise<Builder> {
  const automations = [{ name: NAME, enabled: false, trigger: INBOX, steps: [], ...more }];
  const locations = await disk(folder, { "app.log": "first, line\nsecond\n" });
  await studio.apply({ version: 1, locations, automations });
  return Builder.open(studio, `Open ${NAME}`);
}

async function saves(studio: Studio, ...lines: RegExp[]): Promise<void> {
  await studio.press("Save");
  await studio.sees('[aria-label="Messages"]', "Saved");
  const saved = await studio.cli("export");
  for (const line of lines) expect(saved).toMatch(line);
}

test("the options of a copy, a conversion and a command are saved", async ({ folder, studio }) => {
  const steps = [
    { type: "copy", to: "/all.log" },
    { type: "convert", to: "/out.csv" },
    { type: "command", program: "true" },
  ];
  const builder = await open(studio, folder, { steps });
  await builder.click(builder.card("all.log"));
  await studio.press("Add it to the end of the target");
  await studio.press("Leave out an empty file");
  await inspectSizes(studio, "copy options");

  await builder.click(builder.card("out.csv"));
  await studio.press("Write no file when there are no records");
  await studio.press("Output options");
  await builder.choose("Separator", "Other");
  await builder.fill("Separator character", "~");
  await inspectSizes(studio, "convert options");

  await builder.click(builder.card("Command"));
  await studio.press("Add variable");
  await builder.fill("Name of variable 1", "REGION");
  await builder.fill("Value of variable 1", "north");
  await studio.has('[aria-label="Use a secret: Value of variable 1"]');
  await inspectSizes(studio, "command options");

  const twice = /skip_empty: true[^]*skip_empty: true/;
  await saves(studio, /append: true/, twice, /delimiter: ["']~/, /REGION: north/);
});

test("a text file is read line by line, with a short pause", async ({ folder, studio }) => {
  const filter = [{ field: "name", op: "contains", value: "app" }];
  const builder = await open(studio, folder, { trigger: { ...INBOX, filter } });
  await builder.choose("The file’s content", "Run the steps for each line");
  await studio.press("Read options");
  await builder.choose("Format", "Raw content");
  await studio.click('//dialog//button[.="Choose a sample"]');
  await studio.click('//dialog//button[contains(., "app.log")]');
  await studio.sees("dialog", "2 records", "first, line");
  await studio.press("Line by line");
  await studio.press("Pause between lines");
  await builder.choose("Unit", "milliseconds");
  await builder.fill("Pause for", "250");
  await inspectSizes(studio, "raw lines");
  await studio.press("Done");

  await builder.choose("Field of rule 1", "Brought by");
  await saves(studio, /format: raw/, /mode: per_line/, /interval: 250ms/, /field: actor_type/);
});
