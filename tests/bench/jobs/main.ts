/**
 * Times Filewright's jobs through the command line and HTTP, and prints a table. `BENCH_CASES` is
 * a regular expression for the names, `BENCH_SIZES` lists sizes, `BENCH_KEEP=1` keeps each case's
 * folder, and `FILEWRIGHT_BIN_DIR` says where the program is.
 */

import { afterAll, test } from "vitest";
import { Bench, FILEWRIGHT } from "./bench";
import { countOf, SIZES, type Job } from "./case";
import { CASES } from "./cases";
import { median, type Cost } from "./cost";
import { printTable, record, type Row } from "./table";

const NAMES = new RegExp(process.env.BENCH_CASES ?? "", "i");
const CHOSEN_SIZES = SIZES.filter((size) => process.env.BENCH_SIZES?.includes(size) ?? true);
const ROUNDS_OF_A_SHORT_JOB = 5;

async function measure(bench: Bench, job: Job): Promise<Pick<Row, "cost" | "floor">> {
  if (job.workspace) await bench.apply(job.workspace);
  await job.before?.();
  // Or the job's first flush would pay for writing its inputs.
  await bench.shell("sync -f .");
  const costs: Cost[] = [];
  for (let round = 0; round < (job.goal ? ROUNDS_OF_A_SHORT_JOB : 1); round++) {
    bench.jobStartedAt = Date.now();
    costs.push(await (Array.isArray(job.time) ? bench.time(FILEWRIGHT, ...job.time) : job.time()));
    await job.verify(bench.printed);
  }
  const floor = job.floor && {
    name: job.floor.name,
    cost: await bench.time("bash", "-ec", job.floor.script),
  };
  return { cost: median(costs), floor };
}

afterAll(printTable);

for (const entry of CASES.filter(({ name }) => NAMES.test(name))) {
  test.for(CHOSEN_SIZES)(`${entry.name} (%s)`, async (size, { onTestFinished }) => {
    const bench = await Bench.open(`${entry.name} ${size}`);
    onTestFinished(() => bench.close(process.env.BENCH_KEEP === "1"));
    const count = countOf(entry, size);
    for (const job of await entry.jobs(bench, count)) {
      const name = job.label ? `${entry.name}: ${job.label}` : entry.name;
      record({
        name,
        size,
        count,
        unit: entry.unit,
        goal: job.goal,
        ...(await measure(bench, job)),
      });
    }
  });
}
