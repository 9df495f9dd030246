import { describe } from "vitest";
import { test } from "./support/fixtures";
import { inspectSizes } from "./support/inspect";
import { DAILY, GREET, office } from "./support/office";

describe.each(["light", "dark"] as const)("in the %s theme", (theme) => {
  test.override({ theme });

  test("axe finds no violation beyond Automations and History", async ({ folder, sftp, studio }) => {
    async function visit(control: string, shows: string, name: string): Promise<void> {
      await studio.press(control);
      await studio.sees("body", shows);
      await inspectSizes(studio, `${name} ${theme}`);
    }

    await visit("Calendar", "Nothing is scheduled", "calendar empty");
    await visit("Library", "No secrets yet", "library empty");
    await visit("Audit", "Nothing recorded yet", "audit empty");
    await visit("Locations", "No locations yet", "locations empty");

    await studio.apply(
      office(folder, {
        partner: { ...sftp.location, host_key: undefined },
        warehouse: { ...sftp.location, host_key: `SHA256:${"A".repeat(43)}` },
        bank: { ...sftp.location, private_key: { secret: "bank-key" } },
      }),
    );
    await studio.cli("run", DAILY);
    await visit("Locations", "warehouse", "locations");
    await visit("Test connection: partner", "Trust this server", "locations new key");
    await visit("Edit location", "Passphrase", "locations form");
    await studio.press("Cancel");
    await visit("Test connection: warehouse", "Trust the new key", "locations changed key");
    await visit("The owner has confirmed the new fingerprint", "Shown now", "locations confirmed");
    await studio.press("Close");
    await visit("Test connection: bank", "Check the user name", "locations failed");
    await studio.press("Close");

    await visit("Library", "Missing", "library");
    await visit("New secret", "Save secret", "library form");
    await studio.press("Cancel");
    await visit("Calendar", DAILY, "calendar week");
    await studio.press("Month");
    await studio.has('[data-span="month"]');
    await inspectSizes(studio, `calendar month ${theme}`);

    await visit("Commands", `Open ${GREET}`, "palette");
    await studio.browser.keys("Escape");
    await studio.press("Settings");
    await studio.cli("run", GREET);
    await visit("Run automations", "All automations are paused", "settings");
    await visit("Audit", "Step executed", "audit");
  }, 180_000);
});
