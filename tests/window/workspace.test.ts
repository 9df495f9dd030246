import { expect } from "vitest";
import { test } from "./support/fixtures";
import { Form } from "./support/form";
import { BY_HAND, disk, INBOX } from "./support/inbox";
import { importOrders } from "./support/orders";
import { AUTOMATION_LIST, type Studio } from "./support/studio";

function byHand(name: string, ...tags: string[]): object {
  return { name, tags, trigger: BY_HAND, steps: [] };
}

async function lists(studio: Studio, ...names: string[]): Promise<void> {
  await expect.poll(() => new Form(studio).all(`${AUTOMATION_LIST} h2`)).toEqual(names);
}

test("an import shows its mistakes and what it replaces first", async ({ studio }) => {
  await studio.apply({ version: 1, automations: [byHand("Old")] });
  await studio.press("Import, export and more");
  await studio.press("Import…");
  const field = await new Form(studio).control("Workspace YAML");

  await field.setValue("{version: 1, automations: [{name: Old, triger: 1}]}");
  await studio.sees("dialog", "triger", "trigger");
  await studio.has('dialog button[type="submit"]:disabled');

  const workspace = { version: 1, automations: [byHand("Old", "mended"), byHand("Fresh")] };
  await studio.browser.execute((text) => {
    // WebDriver cannot drag a file in from another program.
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "workspace.yaml"));
    const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
    document.querySelector("dialog textarea")?.dispatchEvent(drop);
  }, JSON.stringify(workspace));
  await studio.sees("dialog", "2 automations", "Replaces yours", "New");
  expect(await studio.cli("export")).not.toContain("Fresh");

  await studio.press("Import and replace");
  await studio.sees(AUTOMATION_LIST, "Fresh", "mended");
});

test("automations are filtered by tag, duplicated and exported", async ({ studio }) => {
  const automations = [byHand("Bills", "finance"), byHand("Stock/shelves", "shop")];
  await studio.apply({ version: 1, automations });
  await studio.press("finance");
  await lists(studio, "Bills");

  await Form.open(studio, "Bills", "Duplicate");
  await lists(studio, "Bills", "Bills copy");
  await studio.has('[role="switch"][aria-label="Bills copy"][aria-checked="false"]');

  await studio.press("finance");
  await Form.open(studio, "Stock/shelves", "Export");
  expect(await studio.download("Stock_shelves.yaml")).toBe(
    await studio.cli("export", "Stock/shelves"),
  );
  await studio.press("Import, export and more");
  await studio.press("Export all");
  expect(await studio.download("Filewright workspace.yaml")).toContain("Bills copy");
});

test("a draft has a row, cannot be switched on, and can be discarded", async ({ studio }) => {
  await studio.press("New automation");
  await studio.click("main h1 button");
  await new Form(studio).fill("Name", "Half done");
  await studio.press("Automations");
  await studio.sees(AUTOMATION_LIST, "Half done", "Draft");
  await studio.has('[role="switch"]:disabled');
  expect(await studio.violations()).toEqual([]);
  await studio.screenshot("draft row");

  await studio.press("Continue Half done");
  await studio.sees("main h1", "Half done");
  await studio.press("Automations");
  await studio.press("Discard Half done");
  await studio.press("Discard draft");
  await studio.sees("main", "Put your files to work");
});

test("an unknown host key comes first, with its remedy", async ({ sftp, shop, studio }) => {
  await studio.apply({ version: 1, automations: [byHand("A healthy one")] });
  const { host_key: fingerprint, ...location } = sftp.location;
  await studio.apply(importOrders({ ...sftp, location }, shop));
  await lists(studio, "Import orders", "A healthy one");

  await studio.press("Confirm host key…");
  await studio.sees("dialog", String(fingerprint));
});

test("an automation that paused itself is resumed", async ({ folder, studio }) => {
  const files = Object.fromEntries(Array.from({ length: 10 }, (_, n) => [`${n}.csv`, "id\n"]));
  await studio.apply({
    version: 1,
    locations: await disk(folder, files),
    automations: [{ name: "Doomed", trigger: INBOX, steps: [{ type: "fail" }] }],
  });
  await studio.sees(AUTOMATION_LIST, "Paused after failures");
  await studio.press("Resume");
  await studio.has('[role="switch"][aria-checked="true"]');
});
