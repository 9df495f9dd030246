import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { disk, failWhen, INBOX } from "../../window/support/inbox";
import { run } from "../../window/support/process";
import { BINARIES } from "../../window/support/studio";

export const SEEDED = "Sort the inbox";

/** Fills the data folder with real runs, one for each of so many empty files. A few fail. */
export async function seedHistory(folder: string, runs: number): Promise<void> {
  const env = {
    ...process.env,
    FILEWRIGHT_HOME: join(folder, "home"),
    FILEWRIGHT_KEY_STORE: "file",
  };
  const cli = (...args: string[]): Promise<unknown> =>
    run(join(BINARIES, "filewright"), args, { env, maxBuffer: Infinity });
  const names = Array.from({ length: runs }, (_, index) => `orders-${index}.csv`);
  const workspace = {
    version: 1,
    locations: await disk(folder, Object.fromEntries(names.map((name) => [name, ""]))),
    automations: [
      {
        name: SEEDED,
        trigger: { ...INBOX, concurrency: 16 },
        steps: [failWhen('$contains(file.name, "37.csv")', "The file is empty")],
      },
    ],
  };
  await writeFile(join(folder, "seed.yaml"), JSON.stringify(workspace));
  await cli("apply", join(folder, "seed.yaml"));
  await cli("poll", SEEDED).catch((error: unknown) => {
    // The status that says that some runs failed.
    if ((error as { code?: number }).code !== 1) throw error;
  });
  await cli("pause", SEEDED);
  await rm(join(folder, "disk/in"), { recursive: true });
}
