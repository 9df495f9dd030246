import { expect } from "vitest";
import { test } from "./support/fixtures";
import { GOOD_ORDERS, IMPORT_ORDERS, importOrders, ONE_BAD_ORDER } from "./support/orders";
import { REFUSAL, UNKNOWN_SKU } from "./support/shop";
import { AUTOMATION_LIST, RUN_DETAILS, RUN_LIST } from "./support/studio";

test("a CSV that arrives over SFTP appears live in History", async ({ sftp, shop, studio }) => {
  await studio.apply(importOrders(sftp, shop));
  await studio.sees(AUTOMATION_LIST, IMPORT_ORDERS, "partner:/in");
  await studio.press("History");
  await studio.sees("main", "No runs yet");

  await sftp.deliver("monday.csv", GOOD_ORDERS);

  await studio.sees(RUN_LIST, "monday.csv", IMPORT_ORDERS, "3 lines");
  await studio.sees(RUN_DETAILS, "Succeeded", "3 succeeded", shop.url, "/archive/monday.csv");
  expect(shop.accepted.map(({ id }) => id)).toEqual(["001", "002", "003"]);
  expect(await sftp.list("archive")).toEqual(["monday.csv"]);
  await studio.screenshot("imported orders");
});

test("a refused line shows the server's HTML as text", async ({ sftp, shop, studio }) => {
  await studio.apply(importOrders(sftp, shop));
  await studio.press("History");

  await sftp.deliver("tuesday.csv", ONE_BAD_ORDER);

  await studio.sees(RUN_LIST, "tuesday.csv", "1 of 3 lines failed");
  await studio.sees(RUN_DETAILS, "2 succeeded, 1 failed");
  await studio.sees('table[aria-label="Failed lines"]', "422", REFUSAL, UNKNOWN_SKU);
  expect(await studio.browser.$("#from-the-shop").isExisting()).toBe(false);
});
