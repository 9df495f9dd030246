import { once } from "node:events";
import { createServer } from "node:net";
import { createInterface } from "node:readline";
import { listen } from "./process";

export type MailServer = { port: number; mails: string[]; stop: () => Promise<void> };

/** Takes any mail, with no TLS and no login. */
export async function startSmtp(): Promise<MailServer> {
  const mails: string[] = [];
  const server = createServer((socket) => {
    let mail: string[] | null = null;
    const say = (reply: string): void => void socket.write(`${reply}\r\n`);
    say("220 ready");
    createInterface({ input: socket, crlfDelay: Infinity })
      .on("error", () => socket.destroy())
      .on("line", (line) => {
        if (mail && line !== ".") {
          mail.push(line);
          return;
        }
        if (mail) mails.push(mail.join("\n"));
        mail = line === "DATA" ? [] : null;
        say(mail ? "354 go on" : line === "QUIT" ? "221 bye" : "250 ok");
      });
  });
  const port = await listen(server);
  const stop = async (): Promise<void> => {
    await once(server.close(), "close");
  };
  return { port, mails, stop };
}
