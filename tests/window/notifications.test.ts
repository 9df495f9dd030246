import { expect } from "vitest";
import { test } from "./support/desktop";
import { Form } from "./support/form";
import { disk, INBOX } from "./support/inbox";
import { IMPORT_ORDERS, importOrders, ONE_BAD_ORDER } from "./support/orders";
import { UNKNOWN_SKU } from "./support/shop";
import { RUN_DETAILS } from "./support/studio";

test("from a failure's notification to its mended line", async ({ dunst, sftp, shop, studio }) => {
  await studio.apply(importOrders(sftp, shop));
  await sftp.deliver("tuesday.csv", ONE_BAD_ORDER);

  await expect.poll(() => dunst.shown()).toBe(1);
  await dunst.activate();
  await studio.sees(RUN_DETAILS, "tuesday.csv", "2 succeeded, 1 failed", UNKNOWN_SKU);
  expect(await dunst.read()).toMatchObject([{ summary: `${IMPORT_ORDERS} failed` }]);

  await studio.press("Open in builder");
  await studio.click("[data-step] [data-card]");
  await new Form(studio).fill("Body", '{"id": data.id, "sku": "JAM"}');
  await studio.press("Save");
  await expect.poll(() => studio.cli("export")).toContain("JAM");

  await studio.press("History");
  await studio.press("Rerun failed lines");
  await studio.sees(RUN_DETAILS, "Succeeded", "As a rerun", "/archive/tuesday.csv");
  expect(shop.accepted).toEqual([
    { id: "004", sku: "TEA" },
    { id: "006", sku: "OAT" },
    { id: "005", sku: "JAM" },
  ]);

  await studio.press("Run 1");
  await studio.sees(RUN_DETAILS, "2 succeeded, 1 failed");
});

test("a hundred failures make one notification", async ({ dunst, folder, studio }) => {
  // Five files each, since ten failures in a row would pause an automation.
  const files = Object.fromEntries([1, 2, 3, 4, 5].map((number) => [`${number}.csv`, "id\n1\n"]));
  const automations = Array.from({ length: 20 }, (_, index) => ({
    name: `Shop ${index}`,
    trigger: INBOX,
    steps: [{ type: "fail", message: "Closed" }],
  }));
  await studio.apply({ version: 1, locations: await disk(folder, files), automations });

  await expect.poll(() => dunst.shown()).toBeGreaterThan(0);
  const [first, ...others] = await dunst.read();
  expect(first?.summary).toBe("20 automations failed");
  expect(first?.body).toContain("100 failed runs");
  expect(others).toEqual([]);
});
