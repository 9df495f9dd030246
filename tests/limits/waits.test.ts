/** The limits on waiting. They pass in real time, side by side, and take ten minutes. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { describe, expect } from "vitest";
import { INBOX } from "../window/support/inbox";
import { LOOPBACK } from "../window/support/process";
import { withFtp } from "./support/ftp";
import { expectRefusal, test } from "./support/limit";
import { serveHttp, serveInbox } from "./support/listening";
import { NAME, type Outcome, type Sandbox } from "./support/sandbox";
import { closing, dial, secondsFor, withDialogue, withSilence } from "./support/servers";
import { mail, mailServer, webhook } from "./support/steps";

const GRACE = 10;

async function expectToTake(seconds: number, work: () => Promise<unknown>): Promise<void> {
  const taken = await secondsFor(work);
  expect(taken).toBeGreaterThan(seconds - 2);
  expect(taken).toBeLessThan(seconds + GRACE);
}

function givesUp(what: string, seconds: number, says: RegExp, wait: Waiting): void {
  test(`${what}: ${seconds} s`, async ({ box }) => {
    box.seconds = seconds + GRACE;
    await expectToTake(seconds, async () => expectRefusal(box, await wait(box), says));
  });
}
type Waiting = (box: Sandbox) => Promise<Outcome>;

function silent(location: (port: number) => object): Waiting {
  return (box) =>
    withSilence(async (port) => {
      await box.save({}, { far: location(port) });
      return box.cli(["location", "test", "far"]);
    });
}

const login = { host: LOOPBACK, user: "acme", password: "made up" };

describe.concurrent("a server that is silent", () => {
  for (const type of ["sftp", "ftp", "imap"]) {
    const wait = silent((port) => ({ type, port, ...login }));
    givesUp(`${type}, before the login`, 30, /30 seconds/, wait);
  }
  givesUp("smtp, before the login", 30, /30 seconds/, (box) =>
    withSilence((port) => box.run([mail()], mailServer(port))),
  );
  givesUp("smtp, after a command", 60, /60 seconds/, (box) =>
    withDialogue(
      (line) => (line.startsWith("MAIL") ? undefined : "250 ok"),
      (port) => box.run([mail()], mailServer(port)),
    ),
  );
  givesUp("smtp, after the mail's end", 600, /600 seconds|10 minutes/, (box) =>
    withDialogue(
      (line) =>
        line === "DATA" ? "354 go on" : /^(EHLO|MAIL|RCPT) /.test(line) ? "250 ok" : undefined,
      (port) => box.run([mail()], mailServer(port)),
    ),
  );
  givesUp("ftp, after the login", 60, /60 seconds/, (box) =>
    withFtp(undefined, (far) => box.run([{ type: "find", root: "far:/" }], { far })),
  );
  const keys = { bucket: "trial", access_key: "made-up", secret_key: "made-up-too" };
  const bucket = silent((port) => ({
    type: "s3",
    endpoint: `http://${LOOPBACK}:${port}`,
    ...keys,
  }));
  givesUp("a bucket", 60, /60 seconds/, bucket);
  givesUp("a webhook, in the handshake", 15, /15 seconds/, (box) =>
    withSilence((port) => box.run([webhook(`https://${LOOPBACK}:${port}/`)])),
  );
  givesUp("a webhook, after the request", 60, /60 seconds|\b1m\b|\b60s\b/, (box) =>
    withSilence((port) => box.run([webhook(`http://${LOOPBACK}:${port}/`)])),
  );
  givesUp("clamd", 600, /10 minutes/, (box) =>
    withSilence(async (port) => {
      await box.put("in/a.csv", "id\n1\n");
      await box.save({ trigger: { ...INBOX, scan: { clamd: `${LOOPBACK}:${port}` } } });
      return box.cli(["poll", NAME]);
    }),
  );
});

describe.concurrent("a caller that is silent", () => {
  test("HTTP, before the login: 30 s", async ({ box }) => {
    const socket = await dial((await serveHttp(box, { type: "upload" })).port);
    await expectToTake(30, () => closing(socket));
  });

  test("HTTP, within an upload: 60 s", async ({ box }) => {
    const { port, authorization } = await serveHttp(box, { type: "upload" });
    const socket = await dial(port);
    const head = `Host: trial\r\nAuthorization: ${authorization}\r\nContent-Length: 9`;
    socket.write(`POST /triggers/trial/files?name=a.csv HTTP/1.1\r\n${head}\r\n\r\nid`);
    await expectToTake(60, () => closing(socket));
    expect(await box.must(["runs", "--json"])).toBe("");
  });

  test("a partner, before the login: 30 s", async ({ box }) => {
    const socket = await dial((await serveInbox(box)).port);
    await expectToTake(30, () => closing(socket));
  });

  test("a partner, after the login: 600 s", async ({ box }) => {
    const { ssh } = await serveInbox(box);
    const partner = spawn("ssh", ["-N", ...ssh], { timeout: (600 + GRACE) * 1000 });
    await expectToTake(600, () => once(partner, "exit"));
  });
});
