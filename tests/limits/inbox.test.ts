/** What partners are held to. OpenSSH carries SFTP packets that its own client would not send. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { stat } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished, vi } from "vitest";
import { test } from "./support/limit";
import { serveInbox } from "./support/listening";
import { GB } from "./support/sandbox";

const [INIT, VERSION, OPEN, CLOSE, WRITE, HANDLE] = [1, 2, 3, 4, 6, 102];
const TO_CREATE = 0x0a;

type Field = number | bigint | string | Buffer;
type Ask = (kind: number, ...fields: Field[]) => Promise<Buffer>;

function encode(field: Field): Buffer {
  if (typeof field === "number") return Buffer.from(field.toString(16).padStart(8, "0"), "hex");
  if (typeof field === "bigint") return Buffer.from(field.toString(16).padStart(16, "0"), "hex");
  return Buffer.concat([encode(field.length), Buffer.from(field)]);
}

/** Opens a channel. Each answer starts with its kind, and is empty if the channel has closed. */
function channel(ssh: string[]): Ask {
  const child = spawn("ssh", ["-s", ...ssh, "sftp"], { stdio: ["pipe", "pipe", "ignore"] });
  onTestFinished(() => void child.kill());
  const closed = once(child, "close").then(() => [Buffer.alloc(0)]);
  child.stdin.on("error", () => child.kill());
  return async (kind, ...fields) => {
    child.stdin.write(encode(Buffer.concat([Buffer.of(kind), ...fields.map(encode)])));
    const [answer] = (await Promise.race([once(child.stdout, "data"), closed])) as [Buffer];
    return answer.subarray(4);
  };
}

test("a channel has 64 open files", async ({ box }) => {
  const ask = channel((await serveInbox(box)).ssh);
  await ask(INIT, 3);
  for (let file = 1; file <= 64; file++) {
    expect((await ask(OPEN, file, `/${file}`, TO_CREATE, 0))[0]).toBe(HANDLE);
  }
  expect(String(await ask(OPEN, 65, "/65", TO_CREATE, 0))).toContain("64 open files");
});

test("no write starts past 1 TB", async ({ box }) => {
  const ask = channel((await serveInbox(box)).ssh);
  await ask(INIT, 3);
  const handle = (await ask(OPEN, 1, "/a", TO_CREATE, 0)).subarray(9);
  expect(String(await ask(WRITE, 2, handle, BigInt(1024 * GB + 1), "x"))).toContain(
    "limit of 1 TB",
  );
  await ask(CLOSE, 3, handle);
  expect(await box.published()).toEqual([]);
});

test("a connection has 10 channels", async ({ box }) => {
  const [{ ssh }, socket] = [await serveInbox(box), join(box.folder, "shared")];
  const connection = spawn("ssh", ["-NMS", socket, ...ssh], { stdio: "ignore" });
  onTestFinished(() => void connection.kill());
  await vi.waitFor(() => stat(socket), { timeout: 10_000 });
  // Refused a channel, `ssh` would make a connection of its own.
  const shared = ["-S", socket, "-oProxyCommand=false", ...ssh];
  for (let count = 1; count <= 10; count++)
    expect((await channel(shared)(INIT, 3))[0]).toBe(VERSION);
  expect(await channel(shared)(INIT, 3)).toHaveLength(0);
});
