import { mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { userInfo } from "node:os";
import { join } from "node:path";
import { freePort, LOOPBACK, run, startService } from "./process";

export type SftpServer = {
  /** The fields of a location that reaches this server. */
  location: Record<string, string | number>;
  /** Puts a whole file into `/in` at once, as a careful sender does. */
  deliver: (name: string, content: string) => Promise<void>;
  list: (folder: string) => Promise<string[]>;
  remove: (folder: string) => Promise<void>;
  stop: () => Promise<void>;
};

/** OpenSSH on loopback, letting in only the current user with a key made for this test. */
export async function startSftp(folder: string): Promise<SftpServer> {
  const root = join(folder, "files");
  await mkdir(join(root, "in"), { recursive: true });
  const hostKey = await makeKey(join(folder, "host_key"));
  const userKey = await makeKey(join(folder, "user_key"));
  const { uid, username } = userInfo();
  // Only when run by root does sshd insist on its privilege separation folder.
  if (uid === 0) await mkdir("/run/sshd", { recursive: true });

  const port = await freePort();
  const options = Object.entries({
    ListenAddress: `${LOOPBACK}:${port}`,
    HostKey: hostKey,
    AuthorizedKeysFile: `${userKey}.pub`,
    AuthenticationMethods: "publickey",
    // The keys lie under the shared temporary folder, which strict modes distrust.
    StrictModes: "no",
    PidFile: "none",
    Subsystem: "sftp internal-sftp",
  }).map(([name, value]) => `-o${name}=${value}`);
  const sshd = await startService("/usr/sbin/sshd", ["-De", "-f", "/dev/null", ...options], port);

  const { stdout: description } = await run("ssh-keygen", ["-l", "-f", `${hostKey}.pub`]);
  return {
    location: {
      type: "sftp",
      host: LOOPBACK,
      port,
      user: username,
      private_key: await readFile(userKey, "utf8"),
      host_key: /SHA256:\S+/.exec(description)?.[0] ?? "",
      root,
    },
    deliver: async (name, content) => {
      await writeFile(join(folder, name), content);
      await rename(join(folder, name), join(root, "in", name));
    },
    list: (name) => readdir(join(root, name)),
    remove: (name) => rm(join(root, name), { recursive: true }),
    stop: sshd.stop,
  };
}

export async function makeKey(path: string): Promise<string> {
  await run("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", path]);
  return path;
}
