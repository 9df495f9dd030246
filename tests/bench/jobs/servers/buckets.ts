import { createHmac } from "node:crypto";
import { expect } from "vitest";
import { freePort, LOOPBACK, startService } from "../../../window/support/process";
import { installed, type Server } from "./installed";

const SECRET = "a-key-for-the-benchmark";

async function create(url: string, headers: Record<string, string> = {}): Promise<void> {
  expect((await fetch(url, { method: "PUT", headers })).ok).toBe(true);
}

/** Moto, with one bucket. */
export async function startS3(): Promise<Server> {
  const port = await freePort();
  const endpoint = `http://${LOOPBACK}:${port}`;
  const args = ["-m", "moto.server", "-H", LOOPBACK, "-p", String(port)];
  const { stop } = await startService(installed("python/bin/python"), args, () =>
    create(`${endpoint}/files`),
  );
  return {
    location: { type: "s3", bucket: "files", endpoint, access_key: "bench", secret_key: SECRET },
    stop,
  };
}

/** Azurite, with one container. */
export async function startAzure(): Promise<Server> {
  const port = await freePort();
  const endpoint = `http://${LOOPBACK}:${port}/bench`;
  const key = Buffer.from(SECRET).toString("base64");
  const options = `--blobHost ${LOOPBACK} --blobPort ${port} --inMemoryPersistence --disableTelemetry --skipApiVersionCheck --silent`;
  const headers = { "x-ms-date": new Date().toUTCString(), "x-ms-version": "2023-11-03" };
  const named = Object.entries(headers).map(([name, value]) => `${name}:${value}\n`);
  const signed = `PUT${"\n".repeat(12)}${named.join("")}/bench/bench/files\nrestype:container`;
  const authorization = `SharedKey bench:${createHmac("sha256", SECRET).update(signed).digest("base64")}`;
  const { stop } = await startService(
    installed("azurite/node_modules/.bin/azurite-blob"),
    options.split(" "),
    () => create(`${endpoint}/files?restype=container`, { ...headers, authorization }),
    { ...process.env, AZURITE_ACCOUNTS: `bench:${key}` },
  );
  return {
    location: { type: "azure", account: "bench", container: "files", endpoint, access_key: key },
    stop,
  };
}
