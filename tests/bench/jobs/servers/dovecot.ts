import { chmod, writeFile } from "node:fs/promises";
import { userInfo } from "node:os";
import { join } from "node:path";
import { freePort, LOOPBACK, run, startService } from "../../../window/support/process";
import { certify } from "./certificate";
import type { Server } from "./installed";

/** `arrivals` is the folder to put new mail into. It is there after the first login. */
export async function startDovecot(folder: string): Promise<Server & { arrivals: string }> {
  const { certificate, key } = await certify(folder);
  await chmod(folder, 0o777);
  // It never reads mail as root.
  const user = userInfo().uid === 0 ? "nobody" : userInfo().username;
  const group = (await run("id", ["-gn", user])).stdout.trim();
  const [port, password] = [await freePort(), "letters"];
  const settings = [
    `base_dir = ${folder}/run; state_dir = ${folder}/state; log_path = ${folder}/log`,
    `protocols = imap; listen = ${LOOPBACK}; ssl_cert = <${certificate}; ssl_key = <${key}`,
    `mail_location = maildir:${folder}/mail; default_login_user = ${user}`,
    `default_internal_user = ${user}; default_internal_group = ${group}`,
    `passdb {; driver = static; args = password=${password}; }`,
    `userdb {; driver = static; args = uid=${user} gid=${group} home=${folder}; }`,
    "service anvil {; chroot =; }; service imap-login {; chroot =",
    `inet_listener imap {; port = 0; }; inet_listener imaps {; port = ${port}; }; }`,
  ];
  const config = join(folder, "config");
  await writeFile(config, `${settings.join("\n").replaceAll("; ", "\n")}\n`);
  const { stop } = await startService("/usr/sbin/dovecot", ["-F", "-c", config], port);
  const location = {
    type: "imap",
    host: LOOPBACK,
    port,
    user: "orders",
    password,
    ca_file: certificate,
  };
  return { location, arrivals: join(folder, "mail/new"), stop };
}
