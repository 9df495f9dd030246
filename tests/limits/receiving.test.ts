/** What callers of HTTP are held to. */

import type { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "vitest";
import { list, xs } from "./support/inputs";
import { test } from "./support/limit";
import { serveHttp, type Door } from "./support/listening";
import { KB, MB } from "./support/sandbox";
import { dial, secondsFor } from "./support/servers";

async function post({ url, authorization }: Door, path: string, body: string): Promise<string> {
  const answer = await fetch(url + path, { method: "POST", headers: { authorization }, body });
  return `${answer.status} ${await answer.text()}`;
}

test("an upload is held to max_size, and its name to 255 bytes", async ({ box }) => {
  const door = await serveHttp(box, { type: "upload", max_size: "1 MB" });
  expect(await post(door, "/files?name=a", xs(MB + 1))).toMatch(/^413 .*1 MB/);
  expect(await post(door, `/files?name=${xs(256)}`, "x")).toMatch(/^400 .*not a file name/);
  expect(await box.must(["runs", "--json"])).toBe("");
  expect(await post(door, `/files?name=${xs(255)}`, xs(MB))).toMatch(/^202 /);
});

test("an announcement is held to 64 KB", async ({ box }) => {
  await box.put("in/a.csv", "id\n1\n");
  const door = await serveHttp(box, { type: "api", folder: "disk:/in" });
  const announcement = '{"path": "/in/a.csv"}';
  expect(await post(door, "", announcement.padEnd(64 * KB + 1))).toMatch(/^413 .*64 KB/);
  expect(await box.must(["runs", "--json"])).toBe("");
  expect(await post(door, "", announcement.padEnd(64 * KB))).toMatch(/^202 /);
});

/** How many of these connections get an answer within two seconds. */
async function served(sockets: Socket[]): Promise<number> {
  let count = 0;
  for (const socket of sockets)
    socket.once("data", () => count++).write("GET /openapi.json HTTP/1.1\r\nHost: trial\r\n\r\n");
  await sleep(2000);
  return count;
}

test.for([
  [128, 1],
  [256, 3],
] as const)(
  "%i connections are served, with %i calling addresses",
  async ([most, addresses], { box }) => {
    const { port } = await serveHttp(box, { type: "upload" });
    const from = (index: number): string => `127.0.0.${2 + (index % addresses)}`;
    const sockets = await Promise.all(list(most + 1, (index) => dial(port, from(index))));
    expect(await served(sockets)).toBe(most);
  },
);

test("after 4 wrong logins each try waits, up to 8 s", async ({ box }) => {
  const door = { ...(await serveHttp(box, { type: "upload" })), authorization: "Bearer wrong" };
  const attempt = async (): Promise<void> =>
    expect(await post(door, "/files?name=a", "x")).toMatch(/^401 /);
  for (const wait of [0, 0, 0, 0, 0.5, 1, 2, 4, 8, 8]) {
    expect(Math.abs((await secondsFor(attempt)) - wait)).toBeLessThan(0.45);
  }
});
