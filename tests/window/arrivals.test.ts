import { randomBytes } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { join } from "node:path";
import { describe, expect, onTestFinished } from "vitest";
import { Builder } from "./support/builder";
import { test } from "./support/fixtures";
import { Form } from "./support/form";
import { disk } from "./support/inbox";
import { inspectSizes } from "./support/inspect";
import { freePort, listen, LOOPBACK, run } from "./support/process";
import { makeKey } from "./support/sftp";
import { RUN_DETAILS, RUN_LIST, type Studio } from "./support/studio";

const OUTBOX = '[aria-label="Files being sent"]';
const LATEST = '[aria-label="Latest files"]';
const ENDPOINT = '[aria-label="From a program"]';

function textOf(studio: Studio, selector: string): Promise<string> {
  return studio.browser.$(selector).getText();
}

describe.for(["light", "dark"] as const)("in the %s theme", (theme) => {
  test.override({ theme });

  test("files are sent from the window, and over HTTP", async ({ folder, studio }) => {
    const form = new Form(studio);
    const trigger = { type: "upload", extensions: ["csv"] };
    const steps = [{ type: "copy", to: "disk:/in/" }];
    const automations = [{ name: "Orders", enabled: false, trigger, steps }];
    await studio.apply({ version: 1, locations: await disk(folder), automations });
    const large = randomBytes(4_500_000);
    await writeFile(join(folder, "large.csv"), large);
    await writeFile(join(folder, "orders.csv"), "id\n1\n");

    await studio.press("Run now: Orders");
    await studio.sees("main", "Send files", "are stored, and wait", "HTTP is off");
    await studio.browser.$('main input[type="file"]').addValue(join(folder, "large.csv"));
    await studio.browser.execute(() => {
      // WebDriver cannot drag a file in from another program.
      const dataTransfer = new DataTransfer();
      for (const name of ["notes.txt", "empty.csv"]) dataTransfer.items.add(new File([], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    });
    await studio.sees(LATEST, "large.csv", "empty.csv", "Queued");
    await studio.sees(OUTBOX, "Not sent", "is not a .csv file");
    await inspectSizes(studio, `send files ${theme}`);
    await studio.cli("resume", "Orders");
    await expect.poll(() => textOf(studio, LATEST)).toMatch(/(Succeeded.*){2}/s);
    expect(large.equals(await readFile(join(folder, "disk/in/large.csv")))).toBe(true);

    await studio.press("Settings");
    const port = await freePort();
    await form.fill("Listen on", String(port));
    await studio.press("Save");
    await studio.sees("main", `Listening on http://${LOOPBACK}:${port}, for this computer only`);
    await studio.press("Take files over HTTP");
    await expect.poll(() => form.value("Listen on")).toBe("");
    await studio.press("Take files over HTTP");
    await studio.sees("main", `Listening on http://${LOOPBACK}:${port}`);
    await form.fill("Certificate file", join(folder, "cert.pem"));
    await studio.press("Save");
    await expect.poll(() => form.error("Key file")).toContain("needs its key");
    await inspectSizes(studio, `settings http ${theme}`);

    await studio.press("Automations");
    await studio.press("Run now: Orders");
    await studio.press("Make a token");
    await studio.sees("dialog", "only this once");
    await studio.press("Done");
    await studio.press("Replace…");
    await studio.press("Replace token");
    await studio.has("dialog pre");
    const TOKEN = await textOf(studio, "dialog pre");
    await studio.press("Done");
    await studio.sees(ENDPOINT, `:${port}/triggers/orders/`, "/openapi.json");
    const env = { PATH: process.env.PATH, TOKEN };
    await run("sh", ["-c", await textOf(studio, `${ENDPOINT} pre`)], { cwd: folder, env });
    await studio.press("Open run: orders.csv");
    await studio.sees(RUN_DETAILS, "orders.csv", "Succeeded");
    await studio.press("Audit");
    await studio.sees("main", "HTTP token rotated");
  });

  test("a partner uploads to a new inbox", async ({ folder, studio }) => {
    const form = new Form(studio);
    const key = await makeKey(join(folder, "partner_key"));
    const squatter = createServer();
    const [taken, port] = [await listen(squatter), await freePort()];
    onTestFinished(() => void squatter.close());

    await studio.press("Locations");
    await studio.press("New location");
    await form.fill("Name", "partners");
    await form.choose("Type", "SFTP inbox for partners");
    await (await form.control("Folder")).setValue(join(folder, "partners"));
    await form.fill("Listen on", String(taken));
    await form.fill("User name", "acme");
    await studio.press("Save and test");
    await expect.poll(() => form.error("Public key")).toContain("a public key or a password");
    await (await form.control("Public key")).setValue(await readFile(`${key}.pub`, "utf8"));
    await inspectSizes(studio, `location inbox ${theme}`);
    await studio.press("Save and test");
    await studio.sees("dialog", "Cannot listen", "Test again");
    await studio.press("Edit location");
    await form.fill("Listen on", String(port));
    await studio.press("Save and test");
    await studio.sees("dialog", "is ready", `sftp://${LOOPBACK}:${port}`, "SHA256:", "0.0.0.0:");
    await inspectSizes(studio, `location inbox ready ${theme}`);
    const sheet = await textOf(studio, "dialog");
    await studio.press("Done");

    const trigger = { type: "file", folder: "partners:/acme" };
    await studio.apply({ version: 1, automations: [{ name: "Take", trigger, steps: [] }] });
    await writeFile(join(folder, "orders.csv"), "id\n1\n");
    await writeFile(join(folder, "batch"), "put orders.csv\n");
    const known = join(folder, "known_hosts");
    const options = ["StrictHostKeyChecking=accept-new", `UserKnownHostsFile=${known}`];
    const login = ["-F", "none", "-i", key, "-oIdentityAgent=none", "-P", String(port)];
    const args = [...login, ...options.map((each) => `-o${each}`), "-b", "batch"];
    await run("sftp", [...args, `acme@${LOOPBACK}`], { cwd: folder });
    const { stdout: seen } = await run("ssh-keygen", ["-l", "-f", known]);
    expect(sheet).toContain(/SHA256:\S+/.exec(seen)?.[0]);

    await studio.press("History");
    await studio.sees(RUN_LIST, "orders.csv", "Take · acme");
    await studio.sees(RUN_DETAILS, "Partner", "acme", "Succeeded");
    await studio.screenshot(`history partner ${theme}`);
  });

  test("the forms of mail, calls and scans write their YAML", async ({ folder, studio }) => {
    const locations = await disk(folder, { "orders.csv": "id\n1\n", "stock.csv": "b" });
    const automations = [{ name: "Take", enabled: false, trigger: { type: "manual" }, steps: [] }];
    await studio.apply({ version: 1, locations, automations });
    const builder = await Builder.open(studio, "Open Take");
    // Nothing answers there, so each test of the mailbox stops at its first stage.
    const nobody = await freePort();

    async function saves(...lines: string[]): Promise<void> {
      await studio.press("Save");
      await studio.sees("main header", "Paused");
      const yaml = await studio.cli("export");
      for (const line of lines) expect(yaml).toContain(line);
      expect(yaml).not.toContain("null");
    }

    async function triesASample(): Promise<void> {
      await studio.press("Dry run");
      await studio.sees("dialog", "No watched folder");
      const sample = join(folder, "disk/in/orders.csv");
      await studio.browser.$('dialog input[type="file"]').addValue(sample);
      await studio.sees("main", "Dry run passed");
    }

    await studio.press("A mail arrives");
    await studio.press("New mailbox for Mailbox");
    await builder.fill("Name", "post");
    await builder.fill("Server", LOOPBACK);
    await builder.fill("Port", "143");
    expect(await builder.value("Encryption")).toBe("explicit");
    await builder.fill("Port", String(nobody));
    await builder.fill("User name", "ann");
    await builder.choose("Log in with", "OAuth2");
    await studio.press("Microsoft 365");
    await builder.fill("Client ID", "app");
    await builder.fill("Refresh token", "again");
    await inspectSizes(studio, `location imap ${theme}`);
    const tokenUrl = `http://${LOOPBACK}:${nobody}/token`;
    await builder.fill("Token URL", tokenUrl);
    // With the preset's addresses, the test would go to Microsoft.
    expect(await builder.value("Token URL")).toBe(tokenUrl);
    expect(await builder.value("Server")).toBe(LOOPBACK);
    await studio.press("Save and test");
    await studio.sees("dialog", "Check the server’s name and port", "Open the mailbox");
    await studio.press("Close");
    await builder.fill("Senders", "@example.com");
    await studio.press("Which mail");
    await builder.fill("Mail folder", "Orders");
    await builder.fill("Most attachments", "2");
    await triesASample();
    await inspectSizes(studio, `trigger email ${theme}`);
    await saves("mailbox: post", "folder: Orders", "@example.com", "max_files: 2");
    await saves("type: imap", "client_id: app", "refresh_token:", "IMAP.AccessAsUser.All");
    await studio.press("Files");
    await studio.sees("main", "New mail waits in the mailbox");
    await studio.screenshot(`files email ${theme}`);

    await studio.press("Flow");
    await studio.press("A program calls");
    await studio.press("Browse: Folder");
    await studio.sees("dialog", "disk");
    expect(await textOf(studio, "dialog")).not.toContain("post");
    await studio.press("Cancel");
    await builder.fill("Folder", "disk:/in");
    await builder.fill("Name in the URL", "new");
    await studio.press("Which files");
    await studio.press("Add rule");
    await builder.fill("Value of rule 1", "orders");
    await studio.sees("main", "1 of 2 files");
    await inspectSizes(studio, `trigger api ${theme}`);
    await saves("type: api", "slug: new", "folder: disk:/in", "value: orders");
    await studio.press("Run now: Take");
    await studio.has('dialog input[placeholder="disk:/in/…"]');
    await studio.press("Cancel");

    await studio.press("A file arrives");
    // The folder and the rule come along.
    await studio.sees("main", "1 of 2 files");
    await studio.press("Is found infected");
    await studio.press("Arrives");
    await studio.sees("main", "fill in “Virus scan”");
    await studio.screenshot(`trigger events ${theme}`);
    await studio.press("Virus scan");
    await builder.fill("Address of clamd", `${LOOPBACK}:${nobody}`);
    await studio.press("Save");
    await studio.press("Only new files");
    await saves("- infected", `clamd: ${LOOPBACK}:${nobody}`);

    await studio.press("A file is sent");
    await builder.fill("Largest file", "5 MB");
    await inspectSizes(studio, `trigger upload ${theme}`);
    await saves("type: upload", "max_size: 5 MB");
    await studio.press("Run now: Take");
    await studio.sees("main", "Send files");
  });
});
