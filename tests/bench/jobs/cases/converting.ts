import { BY_HAND } from "../../../window/support/inbox";
import type { Bench } from "../bench";
import { flow, RUN, type Case, type Job } from "../case";
import { writeFiles } from "../inputs/files";
import { CSV, JSONL, type Format } from "../inputs/formats";
import { order, wide, type Maker } from "../inputs/records";
import { all, fileCount, lineCount, prints, readBack, records } from "../verify";

type Converting = {
  usual: number;
  step: object;
  verify: (bench: Bench, count: number) => Job["verify"];
  format?: Format;
  make?: Maker;
};

function converting(
  name: string,
  { usual, step, verify, format = CSV, make = order }: Converting,
): Case {
  return {
    name: `step convert, ${name}`,
    unit: "records",
    sizes: [10, usual],
    jobs: async (bench, count) => {
      await format.write(bench, count, make);
      const steps = [
        { type: "convert", source: `disk:/${format.file}`, to: "/out.jsonl", ...step },
      ];
      return [{ workspace: flow(BY_HAND, steps), time: RUN, verify: verify(bench, count) }];
    },
  };
}

function gives(expected: (index: number) => unknown): Converting["verify"] {
  return (bench, count) => () => records(count, expected)(bench.path("out.jsonl"));
}

function customers(count: number): number {
  return new Set(Array.from({ length: count }, (_, index) => order(index).customer)).size;
}

export const CONVERTING: Case[] = [
  converting("condition", {
    usual: 200_000,
    step: { condition: "$number(data.id) % 2 = 0" },
    verify: (bench, count) => gives((index) => order(2 * index + 1))(bench, count / 2),
  }),
  converting("map with sums", {
    usual: 200_000,
    step: { map: '{"id": data.id, "total": $number(data.quantity) * $number(data.price)}' },
    verify: gives((index) => {
      const { id, quantity, price } = order(index);
      return { id, total: Number(quantity) * Number(price) };
    }),
  }),
  converting("map with functions", {
    usual: 50_000,
    step: { map: '{"city": $uppercase(data.city), "day": $replace(data.placed, /-/, "")}' },
    verify: gives((index) => ({
      city: order(index).city.toUpperCase(),
      day: order(index).placed.replaceAll("-", ""),
    })),
  }),
  converting("map with functions on 400 columns", {
    usual: 2000,
    make: wide,
    step: { map: '{"last": $substringAfter(data.measure_399, "v")}' },
    verify: gives((index) => ({ last: wide(index).measure_399?.slice(1) })),
  }),
  converting("typed columns", {
    usual: 200_000,
    step: { read: { columns: { price: "number", placed: "date" } } },
    verify: gives((index) => ({ price: Number(order(index).price), placed: order(index).placed })),
  }),
  converting("group_by", {
    usual: 100_000,
    step: { read: { group_by: "customer" } },
    verify: (bench, count) =>
      all(
        () => lineCount(customers(count))(bench.path("out.jsonl")),
        prints(bench, "grep -o placed out.jsonl | wc -l", count),
      ),
  }),
  converting("split into files of 100", {
    usual: 20_000,
    step: { to: "/out/{{$ceil($number(data.id) / 100)}}.jsonl" },
    verify: (bench, count) =>
      all(
        fileCount(bench, "out", Math.ceil(count / 100)),
        prints(bench, "cat out/* | wc -l", count),
      ),
  }),
  converting("jsonl of 400 columns to csv", {
    usual: 2000,
    format: JSONL,
    make: wide,
    step: { to: "/out.csv" },
    verify: (bench, count) => async () => records(count, wide)(await readBack(bench, "out.csv")),
  }),
  {
    name: "step convert, merging",
    unit: "files",
    sizes: [2, 2000],
    jobs: (bench, count) => {
      writeFiles(bench.path("in"), count);
      const expected = (index: number): object => {
        const { id, customer, quantity } = order(index);
        return { id, customer, quantity };
      };
      return [
        {
          workspace: flow(BY_HAND, [
            { type: "convert", sources: "disk:/in/*.csv", to: "disk:/out.jsonl" },
          ]),
          time: RUN,
          verify: gives(expected)(bench, count),
          floor: { name: "cat", script: "find in -type f -exec cat {} + >floor" },
        },
      ];
    },
  },
];
