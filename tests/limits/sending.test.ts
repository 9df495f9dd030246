/** Webhooks, chat and mail. */

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { expect } from "vitest";
import { startSmtp } from "../window/support/smtp";
import { list, nested, xs } from "./support/inputs";
import { expectRefusal, limit, test, upTo } from "./support/limit";
import { MB, type Outcome, type Sandbox } from "./support/sandbox";
import { withHttp } from "./support/servers";
import { mail, mailServer, webhook } from "./support/steps";

const JSON_TYPE = { "content-type": "application/json" };

limit("bytes of an answer", upTo(32 * MB), /32 MB/, (box, bytes) =>
  withHttp(
    (_, response) => response.end(xs(bytes)),
    (url) => box.run([webhook(url)]),
  ),
);

limit("pages of 16 MB", { within: 15, past: 17 }, /256 MB/, (box, count) => {
  const pages = { next: "page.next", items: "page.text" };
  let served = 0;
  return withHttp(
    (_, response) => {
      const next = ++served < count ? `?after=${served}` : undefined;
      response.writeHead(200, JSON_TYPE).end(JSON.stringify({ next, text: xs(16 * MB) }));
    },
    (url) => box.run([webhook(url, { pages })]),
  );
});

test.for([
  [128, "array"],
  [129, "string"],
] as const)("an answer of %i levels is of type %s", async ([levels, type], { box }) => {
  const note = { type: "write", path: "disk:/out/type", content: "{{$type(steps.webhook.body)}}" };
  await withHttp(
    (_, response) => response.writeHead(200, JSON_TYPE).end(nested(levels)),
    (url) => box.run([webhook(url), note]),
  );
  expect(await readFile(join(box.root, "out/type"), "utf8")).toBe(type);
});

test("a Retry-After of over 15 minutes is not waited for", async ({ box }) => {
  const outcome = await withHttp(
    (_, response) => response.writeHead(429, { "retry-after": "901" }).end(),
    (url) => box.run([webhook(url, { retries: 3 })]),
  );
  await expectRefusal(box, outcome, /15 minutes|901/);
});

test.for([
  ["slack", 40_000],
  ["teams", 19_000],
  ["telegram", 4096],
] as const)("%s cuts text at %i, and posts once a second", async ([type, most], { box }) => {
  const posts: { at: number; text: string }[] = [];
  await withHttp(
    (request, response) =>
      void json(request).then((body) => {
        posts.push({
          at: performance.now(),
          text: /x+…?(?=")/.exec(JSON.stringify(body))?.[0] ?? "",
        });
        response.writeHead(200, JSON_TYPE).end('{"ok":true}');
      }),
    (url) => {
      const target = type === "telegram" ? { api: url, token: "1:made-up", chat: "1" } : { url };
      return box.run(list(2, () => ({ type, text: xs(most + 1), local_network: true, ...target })));
    },
  );
  const [first, second] = posts;
  expect(first?.text).toMatch(/…$/);
  expect(first?.text.length).toBeLessThanOrEqual(most);
  expect((second?.at ?? 0) - (first?.at ?? 0)).toBeGreaterThan(900);
});

async function send(box: Sandbox, fields: object): Promise<Outcome> {
  const server = await startSmtp();
  const outcome = await box.run([mail(fields)], mailServer(server.port));
  await server.stop();
  expect(server.mails.length, outcome.stderr).toBe(outcome.status === 0 ? 1 : 0);
  return outcome;
}

limit("addresses of a mail", upTo(100), /100 addresses/, (box, count) =>
  send(box, { to: list(count, (index) => `a${index}@example.com`) }),
);
limit("bytes of an attachment", upTo(50 * MB), /50 MB/, async (box, bytes) => {
  await box.putSparse("a.bin", bytes);
  return send(box, { source: "disk:/a.bin", attach: true });
});
