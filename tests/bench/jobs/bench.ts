import { chmod, mkdir, mkdtemp, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { run } from "../../window/support/process";
import { BINARIES } from "../../window/support/studio";
import type { Workspace } from "./case";
import { costOf, type Cost } from "./cost";

export const FILEWRIGHT = join(BINARIES, "filewright");

/** The folder of one case at one size: its data folder, its files and its servers. */
export class Bench {
  readonly env: NodeJS.ProcessEnv;
  /** The root of the location `disk`. */
  readonly disk: string;
  /** The standard output of what was timed last. */
  readonly printed: string;
  /** When the job that is being timed began. */
  jobStartedAt = 0;
  private readonly services: { stop: () => Promise<unknown> }[] = [];

  private constructor(readonly folder: string) {
    this.disk = join(folder, "disk");
    this.printed = join(folder, "printed");
    this.env = {
      ...process.env,
      FILEWRIGHT_HOME: join(folder, "home"),
      FILEWRIGHT_KEY_STORE: "file",
    };
  }

  static async open(name: string): Promise<Bench> {
    const bench = new Bench(await mkdtemp(join(tmpdir(), `bench-${name.replace(/\W+/g, "-")}-`)));
    // Dovecot reads mail as another user.
    await chmod(bench.folder, 0o755);
    await mkdir(bench.path("in"), { recursive: true });
    return bench;
  }

  async close(keepsFiles: boolean): Promise<void> {
    for (const service of this.services.toReversed()) await service.stop();
    if (keepsFiles) console.log(`Kept ${this.folder}`);
    else await run("rm", ["-rf", this.folder]);
  }

  /** Stops it when the case ends. */
  async own<T extends { stop: () => Promise<unknown> }>(starting: Promise<T>): Promise<T> {
    const service = await starting;
    this.services.push(service);
    return service;
  }

  /** Where a path of `disk` is on this machine. */
  path(name: string): string {
    return join(this.disk, name);
  }

  /** Runs `filewright`, untimed, and returns its standard output. */
  async cli(...args: string[]): Promise<string> {
    return (await run(FILEWRIGHT, args, this.options())).stdout;
  }

  /** The same for a shell command, in the folder of `disk`. */
  async shell(script: string): Promise<string> {
    return (await run("bash", ["-eo", "pipefail", "-c", script], this.options())).stdout.trim();
  }

  time(...command: string[]): Promise<Cost> {
    return costOf(command, this.printed, this.options());
  }

  /** Writes the workspace file, and returns its path. */
  async save({ locations, automations }: Workspace): Promise<string> {
    const disk = { type: "local", root: this.disk };
    const workspace = { version: 1, locations: { disk, ...locations }, automations };
    const file = join(this.folder, "workspace.yaml");
    await writeFile(file, JSON.stringify(workspace, null, 2));
    return file;
  }

  async apply(workspace: Workspace): Promise<void> {
    await this.cli("apply", await this.save(workspace));
  }

  private options(): { env: NodeJS.ProcessEnv; cwd: string; maxBuffer: number } {
    return { env: this.env, cwd: this.disk, maxBuffer: Infinity };
  }
}
