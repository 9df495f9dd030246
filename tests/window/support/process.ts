import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { connect, createServer, type AddressInfo, type Server } from "node:net";
import { promisify } from "node:util";
import { vi } from "vitest";

export const LOOPBACK = "127.0.0.1";

/** Runs a program to its end. Rejects, with its standard error, unless it succeeds. */
export const run = promisify(execFile);

/** Starts `server` on a port that the system picks, and returns the port. */
export async function listen(server: Server): Promise<number> {
  await once(server.listen(0, LOOPBACK), "listening");
  return (server.address() as AddressInfo).port;
}

export async function freePort(): Promise<number> {
  const server = createServer();
  const port = await listen(server);
  await once(server.close(), "close");
  return port;
}

export type Service = { output: () => string; stop: () => Promise<void> };

/** Starts a program and waits until it accepts connections on a port, or a probe stops throwing. */
export async function startService(
  program: string,
  args: string[],
  ready: number | (() => Promise<unknown>),
  env = process.env,
): Promise<Service> {
  // It leads a process group, so that stopping it also stops what it started.
  const child = spawn(program, args, { env, detached: true, stdio: ["ignore", "pipe", "pipe"] });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (chunk: Buffer) => (output += chunk.toString()));
  }
  await once(child, "spawn");
  const exited = once(child, "exit");

  async function stop(): Promise<void> {
    const running = child.exitCode === null && child.signalCode === null;
    if (running && child.pid !== undefined) process.kill(-child.pid, "SIGKILL");
    await exited;
  }

  try {
    await vi.waitFor(typeof ready === "number" ? () => knock(ready) : ready, { timeout: 20_000 });
  } catch (cause) {
    await stop();
    throw new Error(`${program} did not start:\n${output}`, { cause });
  }
  return { output: () => output, stop };
}

/** Connects to a port on loopback, or to the socket at a path. */
export async function knock(at: number | string): Promise<void> {
  const socket = typeof at === "number" ? connect(at, LOOPBACK) : connect(at);
  await once(socket, "connect");
  socket.destroy();
}
