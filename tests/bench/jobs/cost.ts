import { readFile } from "node:fs/promises";
import { run } from "../../window/support/process";

/** Times are milliseconds, and memory is the peak in megabytes. */
export type Cost = { wall: number; cpu: number; memory: number };

// The shell's clock leaves out Node's own slow way of starting a program, and GNU time sees memory.
const TIMED = `TIMEFORMAT='%3R %3U %3S'; time /usr/bin/time -f %M "$@" >"$0"`;

/** Runs a program, with its standard output going to the file `printed`. It must succeed. */
export async function costOf(
  command: string[],
  printed: string,
  options: { env: NodeJS.ProcessEnv; cwd: string },
): Promise<Cost> {
  const { stderr } = await run("bash", ["-c", TIMED, printed, ...command], options).catch(
    async (cause: unknown) => {
      const { stdout: end } = await run("tail", ["-c", "1500", printed]);
      throw new Error(`${command.join(" ")} failed:\n${end}`, { cause });
    },
  );
  const figures = stderr.trim().split(/\s+/).slice(-4).map(Number);
  const [kilobytes = NaN, wall = NaN, user = NaN, system = NaN] = figures;
  return { wall: 1000 * wall, cpu: 1000 * (user + system), memory: kilobytes / 1024 };
}

/** What a running process has used so far. The system counts its CPU time in steps of 10 ms. */
export async function usageOf(pid: number): Promise<Omit<Cost, "wall">> {
  const fields = (await readFile(`/proc/${pid}/stat`, "utf8")).split(") ")[1]?.split(" ") ?? [];
  const peak = /VmHWM:\s+(\d+)/.exec(await readFile(`/proc/${pid}/status`, "utf8"));
  return { cpu: 10 * (Number(fields[11]) + Number(fields[12])), memory: Number(peak?.[1]) / 1024 };
}

export function median(costs: Cost[]): Cost {
  const middle = (key: keyof Cost): number =>
    costs.map((cost) => cost[key]).sort((a, b) => a - b)[Math.floor(costs.length / 2)] ?? NaN;
  return { wall: middle("wall"), cpu: middle("cpu"), memory: middle("memory") };
}
