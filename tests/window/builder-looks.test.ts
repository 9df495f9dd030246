import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { describe } from "vitest";
import { BANNER, Builder, FORM } from "./support/builder";
import { test } from "./support/fixtures";
import { inspectSizes } from "./support/inspect";
import { IMPORT_ORDERS } from "./support/orders";

const ORDERS = `order,item,status,total
A-1001,Desk lamp,paid,129.50
A-1002,Notebook,pending,42.00
A-1003,Office chair,paid,310.25
`;

/** Nothing is sent to its address: it is paused, ignores the sample, and is only dry run. */
const AUTOMATION = {
  name: IMPORT_ORDERS,
  enabled: false,
  trigger: {
    type: "file",
    folder: "partner:/uploads",
    extensions: ["csv"],
    poll: "5m",
    existing: "ignore",
    read: { mode: "per_line" },
    archive: { to: "/archive/" },
  },
  steps: [
    {
      type: "if",
      condition: 'data.status = "paid"',
      then: [
        {
          type: "webhook",
          url: "https://shop.example.com/orders/{{data.order}}",
          body: '{\n  "item": data.item,\n  "total": $number(data.total)\n}',
        },
      ],
      else: [{ type: "write", path: "/unpaid.txt", content: "{{data.order}}\n", append: true }],
    },
  ],
  on_error: [{ type: "notify", text: "Could not import {{file.name}}" }],
};

describe.each(["light", "dark"] as const)("in the %s theme", (theme) => {
  test.override({ theme });

  test("axe finds no violation in the builder", async ({ folder, studio }) => {
    const inspect = (name: string): Promise<void> =>
      inspectSizes(studio, `builder ${name} ${theme}`);
    const root = join(folder, "partner");
    await mkdir(join(root, "uploads"), { recursive: true });
    await writeFile(join(root, "uploads/orders.csv"), ORDERS);

    const builder = await Builder.open(studio, "New automation");
    await studio.sees(BANNER, "to finish");
    await inspect("empty");
    await studio.press("Add a step: Steps");
    await inspect("add");
    await studio.press("Cancel");

    const locations = { partner: { type: "local", root } };
    await studio.apply({ version: 1, locations, automations: [AUTOMATION] });
    await studio.press("Automations");
    await Builder.open(studio, `Open ${IMPORT_ORDERS}`);
    await studio.press("Choose a sample");
    await studio.press("orders.csv");
    await studio.sees(`${FORM} table`, "Office chair");
    await inspect("trigger");

    await studio.press("Dry run");
    await studio.sees(BANNER, "Dry run passed");
    await builder.click(builder.card("Webhook"));
    await studio.sees('[aria-label="Result of Body"]', "Desk lamp");
    await studio.browser.$("main header").moveTo({ xOffset: -200 });
    await inspect("dry run");

    await builder.click("h1 button");
    await studio.press("Add parameter");
    await inspect("settings");

    await builder.click(builder.card("Trigger"));
    await studio.press("On a schedule");
    await builder.control("Cron expression");
    await inspect("schedule");

    await studio.press("Files");
    await studio.sees('ul[aria-label="Files"]', "orders.csv");
    await inspect("files");
    await studio.press("YAML");
    await builder.control("The automation as YAML");
    await inspect("yaml");
  });
});
