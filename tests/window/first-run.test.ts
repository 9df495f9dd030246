import { test } from "./support/fixtures";
import { AUTOMATION_LIST, RUN_DETAILS } from "./support/studio";

const EXAMPLE = "Example: back up new orders";

test("Try it sets up the example and opens its run", async ({ studio }) => {
  await studio.sees("main", "Put your files to work");

  await studio.press("Try it");
  await studio.sees(RUN_DETAILS, EXAMPLE, "Succeeded");
  await studio.sees(`${RUN_DETAILS} ol`, "Copy");
  await studio.has(`${RUN_DETAILS} ol [aria-label="Succeeded"]`);
  await studio.screenshot("example run");

  await studio.press("Automations");
  await studio.sees(AUTOMATION_LIST, EXAMPLE);
  await studio.sees("main header", "New automation");
});
