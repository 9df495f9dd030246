import { expect } from "vitest";
import { test } from "./support/fixtures";
import { Form } from "./support/form";
import { BY_HAND, disk } from "./support/inbox";
import { GOOD_ORDERS, IMPORT_ORDERS, importOrders } from "./support/orders";
import { AUTOMATION_LIST, RUN_DETAILS, type Studio } from "./support/studio";

async function switchTo(studio: Studio, on: boolean): Promise<void> {
  await studio.press(IMPORT_ORDERS);
  await studio.has(`[role="switch"][aria-checked="${String(on)}"]`);
}

test("the switch pauses an automation, and resuming catches up", async ({ sftp, shop, studio }) => {
  await studio.apply(importOrders(sftp, shop));

  await switchTo(studio, false);
  await studio.sees(AUTOMATION_LIST, "Paused");
  expect(JSON.parse(await studio.cli("list", "--json"))).toMatchObject({ state: "paused" });
  await sftp.deliver("monday.csv", GOOD_ORDERS);

  await switchTo(studio, true);
  await studio.has('[role="toolbar"] [data-status="succeeded"]');
  await studio.click('[role="toolbar"] button');
  await studio.sees(RUN_DETAILS, "Succeeded", "monday.csv");
});

test("Run now runs the chosen file, even while paused", async ({ sftp, shop, studio }) => {
  await studio.apply(importOrders(sftp, shop));
  await switchTo(studio, false);
  await sftp.deliver("chosen.csv", GOOD_ORDERS);
  await sftp.deliver("other.csv", "id,sku\n999,TEA\n");

  await studio.press("Run now");
  await studio.press("chosen.csv");
  await studio.press("Run");

  await studio.sees(RUN_DETAILS, "Succeeded", "By hand", "chosen.csv");
  expect(shop.accepted.map(({ id }) => id)).toEqual(["001", "002", "003"]);
});

test("Run now asks for parameters, and takes a file", async ({ folder, studio }) => {
  const steps = [{ type: "copy", to: "/{{params.region}}/{{params.team}}/" }];
  const params = { region: "north", team: "sales" };
  await studio.apply({
    version: 1,
    locations: await disk(folder, { "a.csv": "" }),
    automations: [{ name: "Hand out", trigger: BY_HAND, params, steps }],
  });

  await studio.press("Run now");
  await new Form(studio).fill("File, if it needs one", "disk:/in/a.csv");
  await new Form(studio).fill("region", "south");
  await studio.press("Run");

  await studio.sees(RUN_DETAILS, "Succeeded", "disk:/south/sales/a.csv");
});

test("Remove asks first", async ({ sftp, shop, studio }) => {
  await studio.apply(importOrders(sftp, shop));

  await studio.press(`More for ${IMPORT_ORDERS}`);
  await studio.press("Remove…");
  await studio.sees("dialog", "cannot be undone");
  expect(await studio.cli("list", "--json")).toContain(IMPORT_ORDERS);

  await studio.press("Remove");
  await studio.sees("main", "Put your files to work");
});
