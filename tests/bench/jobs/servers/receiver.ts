import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type RequestListener } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { join } from "node:path";
import { expect, vi } from "vitest";
import { listen, LOOPBACK } from "../../../window/support/process";
import type { Bench } from "../bench";
import { certify } from "./certificate";

/** Of a longer body, only the size and the start are kept. */
const KEPT_BYTES = 64 * 1024;

export type Receiver = {
  url: string;
  /** A webhook step that posts to it. */
  step: object;
  bodies: string[];
  bytes: () => number;
  /** Waits for so many requests. */
  until: (count: number) => Promise<void>;
  stop: () => Promise<void>;
};

type Options = { isSecure?: boolean; answer?: (url: string) => string };

/** Takes any request. If it is secure, the case's programs are made to trust it. */
export function receive(bench: Bench, options: Options = {}): Promise<Receiver> {
  return bench.own(start(bench, options));
}

async function start(bench: Bench, { isSecure, answer }: Options): Promise<Receiver> {
  const bodies: string[] = [];
  let bytes = 0;
  const take: RequestListener = (request, response) => {
    let body = "";
    request.on("data", (chunk: Buffer) => {
      bytes += chunk.length;
      if (body.length < KEPT_BYTES) body += chunk.toString();
    });
    request.on("end", () => {
      bodies.push(body);
      response.setHeader("content-type", "application/json");
      response.end(answer?.(request.url ?? "") ?? '{"ok":true}');
    });
  };
  const server = isSecure ? createSecureServer(await trusted(bench), take) : createServer(take);
  const url = `${isSecure ? "https" : "http"}://${LOOPBACK}:${await listen(server)}`;
  return {
    url,
    step: { type: "webhook", url: `${url}/orders`, local_network: true },
    bodies,
    bytes: () => bytes,
    until: (count) =>
      vi.waitFor(() => expect(bodies.length).toBeGreaterThanOrEqual(count), {
        timeout: 300_000,
        interval: 3,
      }),
    stop: async () => {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

async function trusted(bench: Bench): Promise<{ cert: Buffer; key: Buffer }> {
  const { certificate, key } = await certify(join(bench.folder, "receiver"));
  Object.assign(bench.env, { SSL_CERT_FILE: certificate, CURL_CA_BUNDLE: certificate });
  return { cert: await readFile(certificate), key: await readFile(key) };
}

/** Checks that there was one request for each of `count` things, with the text that names it. */
export function receivedEach({ bodies }: Receiver, count: number, name: RegExp): () => void {
  return () => {
    const names = new Set(bodies.flatMap((body) => name.exec(body) ?? []));
    expect({ requests: bodies.length, names: names.size }).toEqual({
      requests: count,
      names: count,
    });
  };
}

export const ORDER_ID = /"id":"\d+"/;
export const FILE_NAME = /orders-\d+\.csv/;

/** A floor: as many bare requests on kept connections. */
export function bareRequests(
  { url }: Receiver,
  count: number,
  inFlight = 1,
): { name: string; script: string } {
  const parallel = inFlight > 1 ? `-Z --parallel-max ${inFlight}` : "";
  return { name: "curl", script: `curl -fs ${parallel} -d '{}' '${url}/[1-${count}]'` };
}
