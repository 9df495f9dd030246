import { failWhen, INBOX } from "../../../window/support/inbox";
import { FILEWRIGHT, type Bench } from "../bench";
import { flow, JOB, POLL, type Case, type Job } from "../case";
import { CSV } from "../inputs/formats";
import { order, wide, type Maker } from "../inputs/records";
import { all, fileCount, prints, records, runs, says } from "../verify";

type Flow = {
  usual: number;
  steps: object[];
  read?: object;
  make?: Maker;
  /** How many lines the run has, if not one for each record. */
  lines?: (count: number) => number;
  verify?: (bench: Bench, count: number) => Job["verify"];
};

/** A CSV file arrives, and the steps run for each of its lines. */
function byLine(name: string, { usual, steps, read, make = order, lines, verify }: Flow): Case {
  return {
    name,
    unit: "records",
    sizes: [10, usual],
    jobs: async (bench, count) => {
      await CSV.write(bench, count, make);
      return [
        {
          workspace: flow({ ...INBOX, read: read ?? { mode: "per_line" } }, steps),
          time: POLL,
          verify: all(runs(bench, 1, lines?.(count) ?? count), (printed) =>
            verify?.(bench, count)(printed),
          ),
        },
      ];
    },
  };
}

/** The same, with the file read whole. */
function whole(name: string, rest: Flow): Case {
  return byLine(name, { ...rest, read: { mode: "whole" }, lines: () => 0 });
}

/** A step that fails unless an earlier one did its work. */
const ensure = (condition: string): object => failWhen(`$not(${condition})`, "Wrong");
const transform = (expression: string): object => ({ type: "transform", expression });
const ID_IS_LINE = ensure("$number(data.id) = context.line");
const OUT = { type: "write", path: "/out", content: "{{data}}" };
const wroteCount: Flow["verify"] = (bench, count) => prints(bench, "cat out", count);

export const FLOW: Case[] = [
  byLine("step if, per line", { usual: 50_000, steps: [ID_IS_LINE] }),
  byLine("step if, per line of 400 columns", {
    usual: 2000,
    make: wide,
    steps: [ensure('data.measure_399 != ""')],
  }),
  byLine("step if, per batch", {
    usual: 100_000,
    read: { batch: 10 },
    lines: (count) => count / 10,
    steps: [ensure("$count(data.rows) = 10")],
  }),
  byLine("step transform, per line", {
    usual: 20_000,
    steps: [transform('{"id": data.id, "city": $uppercase(data.city)}'), ID_IS_LINE],
  }),
  byLine("step transform, 50 for each line", {
    usual: 1000,
    steps: [...Array.from({ length: 50 }, () => transform('{"id": data.id}')), ID_IS_LINE],
  }),
  byLine("step notify, per line", {
    usual: 10_000,
    steps: [{ type: "notify", text: "Order {{data.id}}" }],
  }),
  byLine("step delay of 1 ms, per line", { usual: 100, steps: [{ type: "delay", for: "1ms" }] }),
  byLine("step script, per line", {
    usual: 300,
    steps: [
      { type: "script", id: "twice", code: "2 * data.id" },
      ensure("steps.twice = 2 * context.line"),
    ],
  }),
  byLine("step command, per line", {
    usual: 200,
    steps: [
      { type: "command", id: "echo", program: "/usr/bin/printf", args: ["{{data.id}}"] },
      ensure("steps.echo.stdout = data.id"),
    ],
  }),
  byLine("step write, appending per line", {
    usual: 300,
    steps: [{ type: "write", path: "/out", content: "{{data.id}}\n", append: true }],
    verify: (bench, count) => prints(bench, `seq ${count} | cmp - out`, ""),
  }),
  byLine("step write, a file per line", {
    usual: 300,
    steps: [{ type: "write", path: "/out/{{data.id}}", content: "{{data.customer}}" }],
    verify: (bench, count) => fileCount(bench, "out", count),
  }),
  byLine("step create, per line", {
    usual: 300,
    steps: [{ type: "create", path: "/out/{{data.id}}" }],
    verify: (bench, count) => fileCount(bench, "out", count),
  }),
  whole("step transform, whole file", {
    usual: 50_000,
    steps: [transform("$count(data.content[$number(quantity) > 0])"), OUT],
    verify: wroteCount,
  }),
  whole("step transform, grouping and sorting", {
    usual: 10_000,
    steps: [
      transform("$sum($each(data.content^(placed){customer: $count(id)}, function($n) {$n}))"),
      OUT,
    ],
    verify: wroteCount,
  }),
  whole("step read", {
    usual: 50_000,
    steps: [{ type: "read" }, transform("$count(data.content)"), OUT],
    verify: wroteCount,
  }),
  whole("step convert, from an expression", {
    usual: 50_000,
    steps: [{ type: "convert", from: "data.content", to: "/out.jsonl" }],
    verify: (bench, count) => () => records(count, order)(bench.path("out.jsonl")),
  }),
  whole("step script, whole file", {
    usual: 20_000,
    steps: [
      {
        type: "script",
        id: "count",
        code: "data.content.filter((row) => row.quantity > 0).length",
      },
      { ...OUT, content: "{{steps.count}}" },
    ],
    verify: wroteCount,
  }),
  whole("step for_each", {
    usual: 5000,
    steps: [
      {
        type: "for_each",
        items: "data.content",
        steps: [transform('{"n": data.id}'), ensure("$exists(data.n)")],
      },
    ],
  }),
  {
    name: "step fail, per line",
    unit: "records",
    sizes: [10, 10_000],
    jobs: async (bench, count) => {
      await CSV.write(bench, count, order);
      const trigger = { ...INBOX, read: { mode: "per_line" } };
      return [
        {
          workspace: flow(trigger, [{ type: "fail", message: "No order {{data.id}}" }]),
          time: () => bench.time("bash", "-c", `"$0" poll ${JOB} --json; test $? = 1`, FILEWRIGHT),
          verify: says(`${count} of ${count} lines failed`),
        },
        { label: "show", time: ["show", "1"], verify: says("No order 1") },
        {
          label: "rerun --failed",
          workspace: flow(trigger, [ID_IS_LINE]),
          time: ["rerun", "1", "--failed", "--json"],
          verify: runs(bench, 1, count),
        },
      ];
    },
  },
];
