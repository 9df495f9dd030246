import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { freePort, LOOPBACK } from "../../window/support/process";
import { makeKey } from "../../window/support/sftp";
import { NAME, type Sandbox } from "./sandbox";

export type Door = { port: number; url: string; authorization: string };

/** Serves one automation with this trigger over HTTP. */
export async function serveHttp(box: Sandbox, trigger: object): Promise<Door> {
  await box.save({ trigger: { slug: "trial", ...trigger } });
  const [token, port] = [await box.must(["token", NAME]), await freePort()];
  await box.serve(port, "--listen", String(port));
  const url = `http://${LOOPBACK}:${port}/triggers/trial`;
  return { port, url, authorization: `Bearer ${token}` };
}

/** Serves `disk:/out` as an inbox. `ssh` holds the arguments with which its one user logs in. */
export async function serveInbox(box: Sandbox): Promise<{ port: number; ssh: string[] }> {
  const [key, port] = [await makeKey(join(box.folder, "key")), await freePort()];
  const users = [{ name: "acme", public_key: await readFile(`${key}.pub`, "utf8") }];
  const inbox = {
    type: "inbox",
    root: join(box.root, "out"),
    listen: `${LOOPBACK}:${port}`,
    users,
  };
  await box.save({}, { inbox });
  await box.serve(port);
  const options = [`Port=${port}`, `IdentityFile=${key}`, "IdentitiesOnly=yes", "BatchMode=yes"];
  options.push("StrictHostKeyChecking=accept-new", `UserKnownHostsFile=${key}.hosts`);
  return {
    port,
    ssh: ["-F", "/dev/null", ...options.map((one) => `-o${one}`), `acme@${LOOPBACK}`],
  };
}
