import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, readdir, truncate, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { BY_HAND } from "../../window/support/inbox";
import { startService, type Service } from "../../window/support/process";
import { BINARIES } from "../../window/support/studio";

export const [KB, MB, GB] = [2 ** 10, 2 ** 20, 2 ** 30];
export const NAME = "Trial";

/** An allocation past this aborts the program. What is only reserved counts too. */
const CAPPED = [`--data=${3 * GB}`, "--core=0", join(BINARIES, "filewright")];
const KEPT_CHARS = 2 * MB;

/** `status` is the exit status, or the signal that ended the program. */
export type Outcome = { status: number | string; stdout: string; stderr: string };
export type Content = string | Buffer | Iterable<string | Buffer>;

/** A data folder, and a local location `disk`, for a program that is capped in memory and time. */
export class Sandbox {
  /** The cap on time for one command. */
  seconds = 60;
  readonly root: string;
  private readonly env: NodeJS.ProcessEnv;
  private readonly services: Service[] = [];

  constructor(readonly folder: string) {
    this.root = join(folder, "disk");
    const home = join(folder, "home");
    this.env = { PATH: process.env.PATH, FILEWRIGHT_HOME: home, FILEWRIGHT_KEY_STORE: "file" };
  }

  async cli(args: string[], input = ""): Promise<Outcome> {
    const timeout = this.seconds * 1000;
    const options = { env: this.env, timeout, killSignal: "SIGKILL" } as const;
    const child = spawn("prlimit", [...CAPPED, ...args], options);
    const said = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"] as const) {
      child[name].on("data", (chunk: Buffer) => {
        if (said[name].length < KEPT_CHARS) said[name] += chunk.toString();
      });
    }
    // The program may refuse its input before it has all of it.
    child.stdin.on("error", () => child.stdin.destroy()).end(input);
    const [code, signal] = (await once(child, "close")) as [number | null, string];
    return { status: code ?? signal, ...said };
  }

  /** For a command that only prepares a trial. Gives what it printed. */
  async must(args: string[], input = ""): Promise<string> {
    const { status, stdout, stderr } = await this.cli(args, input);
    if (status !== 0) throw new Error(`${args.join(" ")} ended with ${status}: ${stderr}`);
    return stdout.trim();
  }

  /** A workspace with one automation, `NAME`. */
  workspace(automation: object, locations: object = {}): string {
    return JSON.stringify({
      version: 1,
      locations: { disk: { type: "local", root: this.root }, ...locations },
      automations: [{ name: NAME, location: "disk", trigger: BY_HAND, ...automation }],
    });
  }

  async save(automation: object, locations: object = {}): Promise<void> {
    await this.must(["apply", "-"], this.workspace(automation, locations));
  }

  /** Runs these steps, and then one that publishes a file if it is reached. */
  async run(steps: object[], locations: object = {}): Promise<Outcome> {
    await this.save({ steps: [...steps, { type: "create", path: "disk:/out/end" }] }, locations);
    return this.cli(["run", NAME]);
  }

  /** Starts `serve`, with HTTP or an inbox on `port`. */
  async serve(port: number, ...args: string[]): Promise<Service> {
    const service = await startService("prlimit", [...CAPPED, "serve", ...args], port, this.env);
    this.services.push(service);
    return service;
  }

  /** Writes a file below the root, and gives its full path. */
  async put(path: string, content: Content): Promise<string> {
    const file = join(this.root, path);
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, content);
    return file;
  }

  /** A file that takes no room on the disk, with zeros after `start`. */
  async putSparse(path: string, bytes: number, start: string | Buffer = ""): Promise<string> {
    const file = await this.put(path, start);
    await truncate(file, bytes);
    return file;
  }

  /** The files in `disk:/out`, temporary ones too. */
  async published(): Promise<string[]> {
    const entries = await readdir(join(this.root, "out"), { recursive: true, withFileTypes: true });
    return entries.filter((entry) => entry.isFile()).map((entry) => entry.name);
  }

  async close(): Promise<void> {
    await Promise.all(this.services.map((service) => service.stop()));
  }
}
