import { createServer } from "node:net";
import { Readable } from "node:stream";
import { LOOPBACK } from "../../window/support/process";
import { using, withDialogue } from "./servers";

/** An FTP server of one folder. With no `listing`, it falls silent when asked for one. */
export function withFtp<T>(
  listing: (() => Iterable<string>) | undefined,
  work: (location: object) => Promise<T>,
): Promise<T> {
  const data = createServer((socket) => listing && Readable.from(listing()).pipe(socket));
  return using(data, (dataPort) => {
    const replies: Record<string, string | undefined> = {
      USER: "230 in",
      FEAT: "211-has\r\n MLST type*;size*;modify*;\r\n EPSV\r\n UTF8\r\n211 end",
      PWD: '257 "/"',
      CWD: "250 ok",
      EPSV: `229 ok (|||${dataPort}|)`,
      PASV: `227 ok (127,0,0,1,${dataPort >> 8},${dataPort & 255})`,
      MLST: "250-is\r\n type=dir; /\r\n250 end",
      MLSD: listing && "150 sending\r\n226 sent",
    };
    const reply = (line: string): string | undefined => {
      const [command = ""] = line.split(" ");
      return command in replies ? replies[command] : "200 ok";
    };
    const location = {
      type: "ftp",
      host: LOOPBACK,
      user: "acme",
      password: "made up",
      tls: "none",
    };
    return withDialogue(reply, (port) => work({ ...location, port }));
  });
}
