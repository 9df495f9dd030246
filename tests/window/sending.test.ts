import { describe, expect } from "vitest";
import { Builder, FORM } from "./support/builder";
import { test } from "./support/fixtures";
import { Form } from "./support/form";
import { BY_HAND, disk } from "./support/inbox";
import { inspectSizes } from "./support/inspect";
import { LOOPBACK } from "./support/process";
import { REFUSAL, UNKNOWN_SKU } from "./support/shop";

const OUTCOME = '[aria-label="Outcome of the test"]';
const byHand = (...steps: object[]): object[] => [{ name: "Tell", trigger: BY_HAND, steps }];
const NOTIFY = { type: "notify" };

test("a Slack step is set up and sent as a test", async ({ studio, shop }) => {
  await studio.apply({ version: 1, automations: byHand(NOTIFY) });
  const builder = await Builder.open(studio, "Open Tell");
  await builder.add("Slack");
  await studio.press("Send a test");
  await studio.sees(OUTCOME, "Finish the draft first");

  await studio.press("New secret for Webhook URL");
  await builder.fill("Name", "channel");
  await builder.fill("Value", shop.url);
  await studio.press("Save secret");
  await expect.poll(() => builder.value("Webhook URL")).toBe("channel");
  await builder.fill("Message", "Hello");
  await studio.press("Send a test");
  await studio.sees(OUTCOME, "The test failed", "Allow the local network");
  expect(shop.accepted).toEqual([]);

  await studio.press("Delivery");
  await studio.press("Allow the local network");
  await studio.press("Send a test");
  await studio.sees(OUTCOME, "The test was sent");
  expect(shop.accepted).toEqual([{ text: "Hello" }]);
  await inspectSizes(studio, "send slack");
});

test("a webhook shows the fields that apply, and a refusal as text", async ({ studio, shop }) => {
  const body = JSON.stringify({ sku: UNKNOWN_SKU });
  const step = { type: "webhook", url: shop.url, local_network: true };
  await studio.apply({ version: 1, automations: byHand(step) });
  const builder = await Builder.open(studio, "Open Tell");
  await builder.click(builder.card("Webhook"));
  await builder.choose("Method", "GET");
  await expect.poll(() => builder.all(`${FORM} label`)).not.toContain("Body");
  await builder.choose("Method", "PUT");
  await builder.fill("Body", body);
  await studio.press("Send a test");
  await studio.sees(OUTCOME, "422", REFUSAL);

  await studio.press("Answer");
  await builder.fill("Statuses that count as success", "200, 422");
  await studio.press("Login and headers");
  await studio.press("Add header");
  await builder.fill("Name of header 1", "X-Api-Key");
  await builder.fill("Value of header 1", "hush-hush");
  await studio.press("Send a test");
  await studio.sees(OUTCOME, "The test was sent", "422");

  await studio.press("Save");
  await expect.poll(() => studio.cli("export")).toContain("X-Api-Key");
  expect(await studio.cli("export")).not.toContain("hush-hush");
  await expect.poll(() => builder.value("Value of header 1")).toContain("headers/X-Api-Key");
});

test("a mail server is added from a step, and holds no files", async ({ folder, studio, smtp }) => {
  await studio.apply({ version: 1, locations: await disk(folder), automations: byHand(NOTIFY) });
  const builder = await Builder.open(studio, "Open Tell");
  await builder.add("Email");
  await builder.fill("To", "ann@example.com");
  await builder.fill("Subject", "Orders");
  await studio.press("New mail server for Mail server");
  await builder.fill("Name", "post");
  await builder.fill("Server", LOOPBACK);
  await builder.fill("Port", String(smtp.port));
  await builder.fill("Sender", "ops@example.com");
  await inspectSizes(studio, "send mail server");
  await builder.choose("Encryption", "None");
  await studio.press("Save and test");
  await studio.sees("dialog", "“post” is ready");
  await studio.press("Done");
  await studio.press("Send a test");
  await studio.sees(OUTCOME, "The test was sent");
  expect(smtp.mails).toEqual([expect.stringContaining("Subject: Orders")]);
  await inspectSizes(studio, "send mail");

  await studio.press("Delivery");
  await studio.press("Browse: File");
  await studio.sees("dialog", "disk");
  expect((await builder.all("dialog")).join()).not.toContain("post");
  await studio.press("Cancel");

  await studio.press("Settings");
  const settings = new Form(studio);
  await settings.fill("Send alerts to", "ann@example.com");
  await studio.press("Save");
  await studio.sees("main", "need a mail server under");
  await settings.choose("Mail server", "post");
  await studio.sees('[aria-label="Messages"]', "Setting saved");
  await studio.press("Save");
  await expect.poll(() => studio.cli("export")).toContain("alert_to: ann@example.com");
  await inspectSizes(studio, "send settings");
});

describe.each(["light", "dark"] as const)("in the %s theme", (theme) => {
  test.override({ theme });

  test("axe finds no violation in a webhook's whole form", async ({ studio, shop }) => {
    const step = {
      type: "webhook",
      url: shop.url,
      method: "GET",
      local_network: true,
      oauth2: { token_url: shop.url, client_id: "app", client_secret: "hush-hush" },
      headers: { "X-Api-Key": "hush-hush", "X-Source": "filewright" },
      pages: { next: "page.next" },
    };
    await studio.apply({ version: 1, automations: byHand(step) });
    const builder = await Builder.open(studio, "Open Tell");
    await builder.click(builder.card("Webhook"));
    await builder.control("Next URL");
    await inspectSizes(studio, `send webhook ${theme}`);
    await builder.fill("Items of a page", "paeg.items");
    await expect.poll(() => builder.error("Items of a page")).toContain("paeg");
    await inspectSizes(studio, `send webhook pages ${theme}`);
  });
});
