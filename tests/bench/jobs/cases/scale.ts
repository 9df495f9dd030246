import { mkdir } from "node:fs/promises";
import { BY_HAND, INBOX } from "../../../window/support/inbox";
import { SEEDED, seedHistory } from "../../window/seed";
import { COMMAND_GOAL, flow, JOB, POLL, RUN, type Case, type Job } from "../case";
import { engineStart, throughEngine } from "../engine";
import { writeFiles } from "../inputs/files";
import { lineCount, runs, says } from "../verify";

/** A command that should answer at once. */
function simple(args: string[], verify: Job["verify"]): Job {
  return {
    label: args.filter((word) => word !== "--json").join(" "),
    time: args,
    verify,
    goal: COMMAND_GOAL,
  };
}

const NOTIFY = [{ type: "notify", text: "Done on {{date.iso}}" }];
const LISTING = { name: "find", script: "find in -printf '%p %s %T@\\n'" };

/** Half are schedules, and half watch a folder of their own. */
function automation(index: number): object {
  const trigger =
    index % 2
      ? { type: "file", folder: `disk:/in/${index}`, archive: { to: "/archive/" } }
      : { type: "schedule", cron: "0 3 1 1 *" };
  const steps = [
    { type: "write", path: `disk:/out/${index}-{{date.iso}}.txt`, content: "{{uuid}}" },
    ...NOTIFY,
  ];
  return { name: `${JOB} ${index}`, trigger, steps };
}

export const SCALE: Case[] = [
  {
    name: "automations",
    unit: "automations",
    sizes: [10, 100],
    jobs: async (bench, count) => {
      for (let index = 1; index < count; index += 2) await mkdir(bench.path(`in/${index}`));
      const others = Array.from({ length: count - 1 }, (_, index) => automation(index));
      const file = await bench.save({
        automations: [{ name: JOB, trigger: BY_HAND, steps: NOTIFY }, ...others],
      });
      const commands = [
        simple(["list", "--json"], lineCount(count)),
        simple(["next", `${JOB} 0`], says("January")),
        simple(RUN, runs(bench, 1)),
        simple(["runs", "--limit", "1", "--json"], lineCount(1)),
        { label: "export", time: ["export"], verify: says(`${JOB} ${count - 2}`) },
        { label: "apply again", time: ["apply", file], verify: () => bench.cli("export", JOB) },
      ];
      return [
        simple(["--version"], says("filewright")),
        simple(["cron", "0 9 * * MON"], says("Monday")),
        simple(["eval", "{{6 * 7}}"], says("42")),
        { label: "check", time: ["check", file], verify: () => undefined },
        { label: "apply", time: ["apply", file], verify: () => bench.cli("export", JOB) },
        engineStart(bench),
        ...commands,
        ...throughEngine(bench, commands),
      ];
    },
  },
  {
    name: "huge folder",
    unit: "files",
    sizes: [10_000, 100_000],
    jobs: (bench, count) => {
      writeFiles(bench.path("in"), count, () => "");
      return [
        {
          label: "first look",
          workspace: flow({ ...INBOX, existing: "ignore" }, []),
          time: POLL,
          verify: runs(bench, 0),
          floor: LISTING,
        },
        { label: "second look", time: POLL, verify: runs(bench, 0), floor: LISTING },
        {
          label: "one new file",
          before: () => bench.shell("echo >in/new.csv"),
          time: POLL,
          verify: runs(bench, 1),
        },
        { label: "files", time: ["files", JOB, "--json"], verify: lineCount(count + 1) },
        simple(["list", "--json"], lineCount(1)),
        engineStart(bench),
      ];
    },
  },
  {
    name: "huge history",
    unit: "runs",
    sizes: [10_000, 100_000],
    jobs: async (bench, count) => {
      await seedHistory(bench.folder, count);
      await bench.apply(flow(BY_HAND, NOTIFY));
      const commands = [
        simple(["runs", "--json"], lineCount(20)),
        simple(["runs", SEEDED, "--json"], lineCount(20)),
        { ...simple(["show", String(count)], says("orders-")), label: "show" },
        simple(["audit", "--json"], lineCount(200)),
        simple(["list", "--json"], lineCount(2)),
        simple(RUN, runs(bench, 1)),
        simple(["runs", JOB, "--limit", "1", "--json"], lineCount(1)),
      ];
      return [
        engineStart(bench),
        ...commands,
        {
          label: "runs, a tenth of all",
          time: ["runs", "--limit", String(count / 10), "--json"],
          verify: lineCount(count / 10),
        },
        ...throughEngine(bench, commands),
      ];
    },
  },
];
