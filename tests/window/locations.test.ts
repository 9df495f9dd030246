import { join } from "node:path";
import { expect } from "vitest";
import { test } from "./support/fixtures";
import { Form } from "./support/form";
import { DAILY, office } from "./support/office";

test("an SFTP location is added and its fingerprint confirmed", async ({ folder, sftp, studio }) => {
  const form = new Form(studio);
  const { host, port, user, root, host_key } = sftp.location;
  await studio.press("Locations");
  await studio.press("New location");
  await form.fill("Name", "partner");
  await form.fill("Server", String(host));
  await form.fill("Port", "many");
  await studio.press("Save and test");
  await expect.poll(() => form.error("Port")).not.toBe("");

  await form.fill("Port", String(port));
  await form.fill("User name", String(user));
  await form.choose("Log in with", "Private key");
  await studio.browser.$('input[type="file"]').addValue(join(folder, "sftp", "user_key"));
  await expect.poll(() => form.value("Private key")).toContain("lines, hidden");
  await form.fill("Folder", `${String(root)}/nowhere`);
  await studio.press("Save and test");

  await studio.sees("dialog", "new to Filewright", String(host_key));
  await studio.press("Trust this server");
  await studio.sees("dialog", "Check that the folder exists");

  // The stored key and the trust both outlast an edit.
  await studio.press("Edit location");
  expect(await form.value("Private key")).toBe("");
  await form.fill("Folder", String(root));
  await studio.press("Save and test");
  await studio.sees("dialog", "“partner” is ready");
  await studio.press("Done");
  await studio.sees("table", "partner", String(root));
  expect(await studio.cli("export")).toContain(String(host_key));

  await studio.press("Remove partner");
  await studio.press("Remove");
  await studio.sees("main", "No locations yet");
});

test("a changed key is trusted only after a second step", async ({ folder, sftp, studio }) => {
  const old = `SHA256:${"A".repeat(43)}`;
  await studio.apply(office(folder, { partner: { ...sftp.location, host_key: old } }));
  await studio.press("Locations");
  await studio.press("Test connection: partner");
  await studio.sees("dialog", "key has changed", old, String(sftp.location.host_key));
  expect(await studio.browser.$('dialog [type="submit"]').isEnabled()).toBe(false);
  await studio.press("The owner has confirmed the new fingerprint");
  await studio.press("Trust the new key");
  await studio.sees("dialog", "“partner” is ready");
});

test("a location is neither replaced by a namesake nor removed in use", async ({ folder, studio }) => {
  const form = new Form(studio);
  await studio.apply(office(folder));
  await studio.press("Locations");
  await studio.sees("table", "disk", DAILY);
  await studio.press("New location");
  await form.fill("Name", "disk");
  await form.choose("Type", "Folder on this computer");
  await studio.press("Save and test");
  await expect.poll(() => form.error("Name")).toContain("Another location");
  await studio.press("Cancel");

  await studio.press("Remove disk");
  await studio.sees("dialog", "is in use", DAILY);
});
