import type { Bench } from "./bench";
import type { Cost } from "./cost";

export const SIZES = ["small", "usual", "large"] as const;
export type Size = (typeof SIZES)[number];

/** In milliseconds. */
export const COMMAND_GOAL = 20;
export const READY_GOAL = 100;

/** One thing that is timed. The jobs of a case run in order, on one data folder. */
export type Job = {
  /** Tells it from the case's other jobs. */
  label?: string;
  /** Applied first. The location `disk` is added to it. */
  workspace?: Workspace;
  before?: () => Promise<unknown>;
  /** Arguments for `filewright`, or a measurement of the job's own. */
  time: string[] | (() => Promise<Cost>);
  /** Throws if the outcome is wrong. `printed` is the file with the command's standard output. */
  verify: (printed: string) => unknown;
  /** The cheapest way to do the like, as a shell command in the folder of `disk`. */
  floor?: { name: string; script: string };
  /** For a job that should take the same short time at any size. It is run several times. */
  goal?: number;
};

export type Workspace = { locations?: object; automations: object[] };

export type Case = {
  name: string;
  /** What the sizes count. */
  unit: string;
  /** Small and usual. Large is ten times usual. */
  sizes: [number, number];
  /** Makes the inputs, and says what to time. */
  jobs: (bench: Bench, count: number) => Job[] | Promise<Job[]>;
};

export function countOf({ sizes: [small, usual] }: Case, size: Size): number {
  return { small, usual, large: 10 * usual }[size];
}

/** The name of the automation in a workspace that has only one. */
export const JOB = "Job";
export const RUN = ["run", JOB, "--json"];
export const POLL = ["poll", JOB, "--json"];

export function flow(trigger: object, steps: object[], locations: object = {}): Workspace {
  return { locations, automations: [{ name: JOB, trigger, steps }] };
}
