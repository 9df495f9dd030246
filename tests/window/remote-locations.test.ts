import { writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { Builder } from "./support/builder";
import { test } from "./support/fixtures";
import { Form } from "./support/form";
import { FTP_RATE } from "./support/ftp";
import { inspectSizes } from "./support/inspect";
import { listen, LOOPBACK } from "./support/process";
import { RUN_DETAILS, RUN_LIST } from "./support/studio";

test("an FTPS server is browsed once its certificate is given", async ({ ftp, studio }) => {
  const form = new Form(studio);
  const field = (name: string): string => String(ftp.location[name]);
  await Builder.open(studio, "New automation");
  await studio.press("Browse: Folder");
  await studio.press("Add location");
  await form.fill("Name", "bank");
  await form.choose("Type", "FTP or FTPS server");
  await form.fill("Server", field("host"));
  await form.fill("Port", field("port"));
  await form.fill("User name", field("user"));
  await form.fill("Password", field("password"));
  await studio.browser.$('dialog input[placeholder="/"]').setValue(field("root"));
  await form.choose("Encryption", "None");
  await studio.sees("dialog", "can read the password");
  await inspectSizes(studio, "location ftp");
  await form.choose("Encryption", "Explicit TLS (the usual FTPS)");
  await studio.press("Save and test");

  await studio.sees("dialog", "Check its certificate", "is not trusted", "Test again");
  await studio.screenshot("location ftp certificate");
  await studio.press("Edit location");
  await studio.press("Advanced");
  await form.fill("Certificate file", field("ca_file"));
  await studio.press("Save and test");
  await studio.sees("dialog", "“bank” is ready");
  await studio.press("Done");
  await studio.press("in");
  await studio.press("Use this folder");
  expect(await form.value("Folder")).toBe("bank:/in");
});

test("a bucket that refuses its keys stops at the login", async ({ studio }) => {
  const service = createServer((_, response) => {
    response.writeHead(403).end("<Error><Code>InvalidAccessKeyId</Code></Error>");
  });
  const endpoint = `http://${LOOPBACK}:${await listen(service)}`;
  onTestFinished(() => void service.close());
  const form = new Form(studio);
  await studio.press("Locations");
  await studio.press("New location");
  await form.fill("Name", "cloud");
  await form.choose("Type", "Amazon S3 or compatible");
  await form.fill("Bucket", "orders");
  await form.fill("Service URL", endpoint);
  await form.fill("Access key ID", "id");
  await form.fill("Secret access key", "key");
  await inspectSizes(studio, "location s3");
  // Without it, the test would go to Amazon.
  expect(await form.value("Service URL")).toBe(endpoint);
  await studio.press("Save and test");
  await studio.sees("dialog", "Check both keys");
  expect(await form.all('[aria-label="Stages"] li')).toHaveLength(3);
});

test("a long transfer shows its rate and the time left", async ({ folder, ftp, studio }) => {
  await writeFile(join(ftp.inbox, "scans.zip"), Buffer.alloc(120 * FTP_RATE));
  const steps = [{ type: "copy", source: "bank:/in/scans.zip", to: "disk:/" }];
  await studio.apply({
    version: 1,
    locations: { bank: ftp.location, disk: { type: "local", root: folder } },
    automations: [{ name: "Fetch", trigger: { type: "manual" }, steps }],
  });
  await studio.press("Run now: Fetch");
  await studio.press("History");
  await studio.sees(RUN_DETAILS, "Transfers", "scans.zip", "of 24 MB", "B a second · about");
  await studio.sees(RUN_LIST, "% transferred");
  await inspectSizes(studio, "history transfer");
});
