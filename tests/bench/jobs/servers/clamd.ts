import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { freePort, LOOPBACK, startService } from "../../../window/support/process";
import { installed } from "./installed";

/** ClamAV with a single signature, so that little of the time is its own. */
export async function startClamd(
  folder: string,
): Promise<{ address: string; stop: () => Promise<void> }> {
  await mkdir(folder);
  await writeFile(
    join(folder, "own.ndb"),
    `Bench:0:*:${Buffer.from("a marker").toString("hex")}\n`,
  );
  const [port, config] = [await freePort(), join(folder, "config")];
  const folders = `DatabaseDirectory ${folder}\nTemporaryDirectory ${folder}`;
  await writeFile(config, `Foreground yes\n${folders}\nTCPAddr ${LOOPBACK}\nTCPSocket ${port}\n`);
  const { stop } = await startService(installed("debian/usr/sbin/clamd"), ["-c", config], port);
  return { address: `${LOOPBACK}:${port}`, stop };
}
