import type { Size } from "./case";
import type { Cost } from "./cost";

export type Row = {
  name: string;
  size: Size;
  count: number;
  unit: string;
  cost: Cost;
  goal?: number;
  floor?: { name: string; cost: Cost };
};

/** For ten times the work. */
const MOST_GROWTH = 12;
/** Below this many milliseconds, a ratio is mostly noise. */
const LEAST_TIME = 20;
/** Buffers fill up between the usual size and the large one, by up to about this many megabytes. */
const MEMORY_SLACK = 32;

const HEADER = [
  "Case",
  "Size",
  "Wall",
  "CPU",
  "Memory",
  "Each",
  "Growth, wall / CPU",
  "Floor",
  "Flags",
];
const rows: Row[] = [];

/** Adds a row, and prints it at once, since the whole table takes long. */
export function record(row: Row): void {
  rows.push(row);
  console.log(line(cells(row)));
}

export function printTable(): void {
  const names = [...new Set(rows.map(({ name }) => name))];
  const body = names.flatMap((name) => rows.filter((row) => row.name === name)).map(cells);
  console.log(`\n${[HEADER, HEADER.map(() => "---"), ...body].map(line).join("\n")}\n`);
}

function line(row: string[]): string {
  return `| ${row.join(" | ")} |`;
}

function cells({ name, size, count, unit, cost, goal, floor }: Row): string[] {
  const usual = rows.find((row) => size === "large" && row.name === name && row.size === "usual");
  const growth = (key: keyof Cost): string => (cost[key] / (usual?.cost[key] ?? NaN)).toFixed(1);
  return [
    name,
    `${count.toLocaleString("en")} ${unit}`,
    duration(cost.wall),
    duration(cost.cpu),
    `${Math.round(cost.memory)} MB`,
    goal ? "" : duration(cost.wall / count),
    usual ? `${growth("wall")} / ${growth("cpu")}` : "",
    floor
      ? `${floor.name} ${duration(floor.cost.wall)} (${(cost.wall / floor.cost.wall).toFixed(1)}x)`
      : "",
    flags(cost, usual?.cost, goal).join(", "),
  ];
}

function flags(cost: Cost, usual: Cost | undefined, goal = Infinity): string[] {
  const grows = (key: "wall" | "cpu"): boolean =>
    usual !== undefined && cost[key] > MOST_GROWTH * Math.max(usual[key], LEAST_TIME);
  const found = {
    [`over ${goal} ms`]: cost.wall > goal,
    "wall grows": grows("wall"),
    "CPU grows": grows("cpu"),
    "memory grows": usual !== undefined && cost.memory > usual.memory + MEMORY_SLACK,
  };
  return Object.keys(found).filter((flag) => found[flag]);
}

function duration(milliseconds: number): string {
  const digits = (value: number): number => Number(value.toPrecision(3));
  if (milliseconds >= 1000) return `${digits(milliseconds / 1000)} s`;
  const isTiny = milliseconds > 0 && milliseconds < 1;
  return isTiny ? `${digits(milliseconds * 1000)} µs` : `${digits(milliseconds)} ms`;
}
