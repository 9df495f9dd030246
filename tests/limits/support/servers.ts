import { once } from "node:events";
import { createServer as createHttp, type RequestListener } from "node:http";
import { connect, createServer, type Server, type Socket } from "node:net";
import { createInterface } from "node:readline";
import { listen, LOOPBACK } from "../../window/support/process";

/** Lets `work` use a server on loopback, and then closes it with all its connections. */
export async function using<T>(server: Server, work: (port: number) => Promise<T>): Promise<T> {
  const sockets: Socket[] = [];
  server.on("connection", (socket) => sockets.push(socket.on("error", () => socket.destroy())));
  try {
    return await work(await listen(server));
  } finally {
    server.close();
    for (const socket of sockets) socket.destroy();
  }
}

export function withHttp<T>(
  answer: RequestListener,
  work: (url: string) => Promise<T>,
): Promise<T> {
  return using(createHttp(answer), (port) => work(`http://${LOOPBACK}:${port}`));
}

/** A server that takes all that is sent, and says nothing. */
export function withSilence<T>(work: (port: number) => Promise<T>): Promise<T> {
  return using(
    createServer((socket) => socket.resume()),
    work,
  );
}

/** A server that greets, and gives each line the reply for it, if there is one. */
export function withDialogue<T>(
  reply: (line: string) => string | undefined,
  work: (port: number) => Promise<T>,
): Promise<T> {
  const server = createServer((socket) => {
    socket.write("220 ready\r\n");
    createInterface({ input: socket, crlfDelay: Infinity })
      .on("error", () => socket.destroy())
      .on("line", (line) => {
        const answer = reply(line);
        if (answer !== undefined) socket.write(`${answer}\r\n`);
      });
  });
  return using(server, work);
}

/** Connects to a port on loopback, from that or another loopback address. */
export async function dial(port: number, localAddress = LOOPBACK): Promise<Socket> {
  const socket = connect({ port, host: LOOPBACK, localAddress });
  await once(socket, "connect");
  return socket.on("error", () => socket.destroy());
}

export async function secondsFor(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

export function closing(socket: Socket): Promise<unknown> {
  return new Promise((resolve) => socket.resume().on("close", resolve));
}
