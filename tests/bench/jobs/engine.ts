import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect } from "vitest";
import { FILEWRIGHT, type Bench } from "./bench";
import { READY_GOAL, type Job } from "./case";
import { usageOf, type Cost } from "./cost";

export type Engine = {
  /** From its launch until it printed `ready`. */
  start: Cost;
  /** How long `act` takes, with the CPU time and the memory of the engine. */
  during: (act: () => Promise<unknown>) => Promise<Cost>;
  stop: () => Promise<void>;
};

/** Starts `filewright serve`. */
export function serve(bench: Bench, ...args: string[]): Promise<Engine> {
  return bench.own(launch(bench.env, args));
}

async function launch(env: NodeJS.ProcessEnv, args: string[]): Promise<Engine> {
  const child = spawn(FILEWRIGHT, ["serve", ...args], { env, stdio: ["ignore", "pipe", "ignore"] });
  const launchedAt = performance.now();
  const exited = once(child, "exit");
  const [first] = (await Promise.race([once(child.stdout, "data"), exited])) as unknown[];
  const wall = performance.now() - launchedAt;
  expect(String(first)).toContain("ready");
  const pid = child.pid ?? NaN;
  return {
    start: { wall, ...(await usageOf(pid)) },
    during: async (act) => {
      const [before, startedAt] = [await usageOf(pid), performance.now()];
      await act();
      const took = performance.now() - startedAt;
      const { cpu, memory } = await usageOf(pid);
      return { wall: took, cpu: cpu - before.cpu, memory };
    },
    stop: async () => {
      child.kill("SIGTERM");
      await exited;
    },
  };
}

export function engineStart(bench: Bench): Job {
  return {
    label: "serve, until ready",
    time: async () => {
      const engine = await serve(bench);
      await engine.stop();
      return engine.start;
    },
    verify: () => bench.cli("list"),
    goal: READY_GOAL,
  };
}

/** The same jobs, as they go through a running engine. The figures are those of the command. */
export function throughEngine(bench: Bench, jobs: Job[]): Job[] {
  return jobs.map((job, index) => ({
    ...job,
    label: `${job.label ?? ""}, with serve`,
    before: index === 0 ? () => serve(bench) : undefined,
  }));
}
