import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { BANNER, Builder, FLOW, FORM } from "./support/builder";
import { test } from "./support/fixtures";
import { BY_HAND, csvOf, disk } from "./support/inbox";
import { inspectSizes } from "./support/inspect";
import { RUN_DETAILS, type Studio } from "./support/studio";

const GRID = "dialog table";
const DETECTED = 'dialog [aria-label="Detected"]';
const LABELS = "dialog form label";
const MAP = "Each record becomes";

const ORDERS = `Orders of March

Order ID;customer;total;placed;it\`s "new"
007;Ada;1.250,00;31/01/2027;yes
008;Grace;soon;01/02/2027;no
009;Ada;42,50;02/02/2027;no
`;

/** Opens a paused automation called Orders, over a folder with these files. */
async function open(
  { folder, studio }: { folder: string; studio: Studio },
  files: Record<string, string>,
  automation: object,
): Promise<Builder> {
  const locations = await disk(folder, files);
  const automations = [{ name: "Orders", enabled: false, steps: [], ...automation }];
  await studio.apply({ version: 1, locations, automations });
  return Builder.open(studio, "Open Orders");
}

function watching(read?: object): object {
  return { type: "file", folder: "disk:/in", existing: "ignore", read };
}

async function chooseSample(studio: Studio, name: string): Promise<void> {
  await studio.press("Choose a sample");
  await studio.press(name);
}

async function save(studio: Studio): Promise<void> {
  await studio.press("Save");
  await expect.poll(() => studio.browser.$("main header").getText()).not.toContain("Unsaved");
}

describe.each(["light", "dark"] as const)("in the %s theme", (theme) => {
  test.override({ theme });

  test("columns are ticked and typed in the grid", async ({ folder, studio }) => {
    const automation = { trigger: watching({ mode: "per_line" }), steps: [{ type: "notify" }] };
    const builder = await open({ folder, studio }, { "orders.csv": ORDERS }, automation);
    await chooseSample(studio, "orders.csv");
    await studio.press("Read options");
    await studio.sees(DETECTED, "CSV", "Semicolon", "UTF-8", "Header on line 3", "3 records");
    expect(await builder.all(LABELS)).not.toContain("Sheet");

    for (const header of ["placed", "total", "customer"]) await studio.press(header);
    await builder.choose("Type of total", "Number");
    await builder.choose("Type of placed", "Date");
    await studio.sees(GRID, "007", "1250", "2027-01-31");
    await studio.sees(`${GRID} [data-failed="true"] + [data-failed="true"]`, "soon");
    await studio.sees(DETECTED, "1 problem");
    await inspectSizes(studio, `read options ${theme}`);

    await builder.choose("Type of total", "Text");
    await builder.choose("Group rows by", "customer");
    await studio.sees(DETECTED, "2 records");
    await studio.press("Done");
    await studio.sees(`${FORM} table`, "key", "rows", "Grace");
    await save(studio);
    const yaml = await studio.cli("export", "Orders");
    expect(yaml).toMatch(
      /group_by: customer\s+columns:\s+customer: text\s+total: text\s+placed: date/,
    );
  });

  test("a conversion that is built by pairing writes its file", async ({ folder, studio }) => {
    const automation = { trigger: BY_HAND, steps: [{ type: "notify" }] };
    const builder = await open({ folder, studio }, { "orders.csv": ORDERS }, automation);
    await builder.click(builder.tool("Convert"));
    await builder.fill("File", "disk:/in/orders.csv");
    await studio.sees(`${FORM} table`, "Order ID", "Grace");
    await builder.fill("To", "disk:/out/ada.csv");
    await builder.fill("Only records where", 'data.customer = "Ada"');
    await studio.sees('[aria-label="Result of Only records where"]', "true");
    await studio.sees('[aria-label="Insert a column"]', "Order ID", "placed");

    await studio.press("Take all");
    await builder.fill("Name of column 1", "order.no");
    await studio.press("Remove column 2");
    await studio.press("Remove column 2");
    await studio.press("Move column 3 up");
    await builder.choose("Source of column 3", "total");
    await studio.press("As an expression");
    await studio.sees(`[aria-label="Result of ${MAP}"]`, '"order.no":"007"', '"total":"1.250,00"');
    await studio.press("Output options");
    await builder.choose("Separator", "Tab");
    await builder.choose("Line ends", "Unix (LF)");
    await studio.browser.$('[aria-label="Columns to write"]').scrollIntoView();
    await inspectSizes(studio, `convert pairs ${theme}`);
    await studio.browser.$(`${FORM} select`).scrollIntoView();
    await inspectSizes(studio, `convert ${theme}`);

    await save(studio);
    await studio.press("Run now: Orders");
    await studio.sees(RUN_DETAILS, "Convert", "disk:/out/ada.csv", "Wrote 2 records.");
    expect(await readFile(join(folder, "disk/out/ada.csv"), "utf8")).toBe(
      'order.no\t"it`s ""new"""\ttotal\n007\tyes\t1.250,00\n009\tno\t42,50\n',
    );
  });
});

test("pairs follow the text, which is kept when it says more", async ({ folder, studio }) => {
  const from = '[{"sku": "TEA", "stock": {"left": 4}}]';
  const steps = [{ type: "convert", from, to: "disk:/out/{{data.sku}}.xml" }];
  const builder = await open({ folder, studio }, {}, { trigger: BY_HAND, steps });
  await builder.click(builder.card("Convert"));
  await studio.sees('[aria-label="Result of To"]', "disk:/out/TEA.xml");
  await studio.press("Output options");
  await builder.control("Element of each record");
  expect(await builder.all(`${FORM} label`)).not.toContain("Separator");

  await studio.press("As an expression");
  await builder.fill(MAP, '{"n": data.stock.left}');
  expect(await builder.value("Source of column 1")).toBe("data.stock.left");
  await builder.fill(MAP, '{"n": data.stock.left * 2}');
  await studio.sees(FORM, "edited as text", '{"n":8}');
  expect(await builder.all(`${FORM} button`)).not.toContain("Take all");

  await save(studio);
  await studio.press("Run now: Orders");
  await studio.sees(RUN_DETAILS, "Wrote 1 record to 1 file");
  expect(await readFile(join(folder, "disk/out/TEA.xml"), "utf8")).toContain("<n>8</n>");
});

test("a read step offers the options of its file's format", async ({ folder, studio }) => {
  const files = {
    "shop.xml": "<shop><order><id>A-1</id></order><order><id>A-2</id></order></shop>",
    "stock.dat": "001Tea\n002Jam\n",
  };
  const book = { type: "convert", from: '{"sku": "OAT"}', to: "disk:/in/book.xlsx" };
  const steps = [{ ...book, output: { sheet: "2027" } }];
  const builder = await open({ folder, studio }, files, { trigger: BY_HAND, steps });
  await studio.cli("run", "Orders");
  await builder.click(builder.tool("Read"));

  await builder.fill("File", "disk:/in/book.xlsx");
  await studio.press("Read options");
  await studio.sees(DETECTED, "Workbook", "Sheet “2027”");
  expect(await builder.value("Sheet")).toBe("");
  await builder.choose("Sheet", "2027");
  expect(await builder.value("Sheet")).toBe("2027");
  await builder.choose("Sheet", "The first visible one");
  await studio.press("Done");

  await builder.fill("File", "disk:/in/shop.xml");
  await studio.press("Read options");
  await studio.sees(DETECTED, "XML");
  await builder.fill("Where the records are", "shop.ord");
  await studio.sees("dialog", "finds no");
  await builder.type("er");
  await studio.sees(DETECTED, "2 records");
  await studio.press("More options");
  const labels = await builder.all(LABELS);
  expect(labels).toContain("Elements that are always lists");
  for (const other of ["Separator", "Sheet", "Rows in a batch", "Lines at once"])
    expect(labels).not.toContain(other);
  await builder.fill("Where the records are", "x");
  await studio.browser.keys("Backspace");
  await studio.press("Done");

  await builder.fill("File", "disk:/in/stock.dat");
  await studio.sees(FORM, "does not tell its format");
  await studio.press("Read options");
  await builder.choose("Format", "Fixed width");
  for (const [index, name] of ["id", "item"].entries()) {
    await studio.press("Add field");
    await builder.fill(`Name of field ${index + 1}`, name);
    await builder.fill(`Width of field ${index + 1}`, "3");
  }
  await studio.sees(GRID, "item", "002", "Jam");
  await inspectSizes(studio, "read options fixed");
  await studio.press("Done");
  await studio.press("Dry run");
  await studio.sees(BANNER, "Dry run passed");
});

test("a file that would fail says why, and which option settles it", async ({ folder, studio }) => {
  const files = { "sums.csv": "item,qty\nTea,4\nJam,3\nTotal,7\n" };
  const automation = { trigger: watching({}), steps: [{ type: "notify" }] };
  const builder = await open({ folder, studio }, files, automation);
  await studio.press("Read options");
  await studio.sees("dialog", "No sample yet");
  await inspectSizes(studio, "read options empty");
  await builder.click('//dialog//button[.="Choose a sample"]');
  await studio.press("sums.csv");
  await studio.sees("dialog", "looks like a total", "“Skip last rows”");
  await studio.press("More options");
  await inspectSizes(studio, "read options problem");
  await builder.fill("Skip last rows", "1");
  await studio.sees(DETECTED, "2 records");
  await builder.fill("Skip last rows", "x");
  await expect.poll(() => builder.error("Skip last rows")).not.toBe("");
});

test("a problem far down a long file is shown on its line", async ({ folder, studio }) => {
  const files = { "long.csv": `${csvOf(500)}none,Nobody,TEA\n` };
  const steps = [{ type: "convert", to: "/out/long.json", read: { columns: { ID: "number" } } }];
  const builder = await open({ folder, studio }, files, { trigger: watching(), steps });
  await builder.click(builder.card("Convert"));
  await chooseSample(studio, "long.csv");
  await studio.sees('[aria-label="Insert a column"]', "ID");
  await studio.press("Read options");
  await studio.sees(DETECTED, "501 records", "1 problem");
  await studio.press("Only rows with a problem");
  await studio.sees(`${GRID} tbody tr`, "502", "none");
  expect(await builder.value("Type of id")).toBe("number");
  await inspectSizes(studio, "read options long");
  await studio.press("Done");

  await builder.choose("Records come from", "Several files, merged");
  await studio.sees(FLOW, "Needs the files to merge");
  await builder.fill("Files", "disk:/in/*.csv");
  await studio.sees(FLOW, "Merge disk:/in/*.csv");
});
