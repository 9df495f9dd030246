import { BY_HAND } from "../../../window/support/inbox";
import { flow, RUN, type Case, type Job } from "../case";
import { writeFiles, writeNoise } from "../inputs/files";
import { all, fileCount, prints, same, says } from "../verify";

/** Runs one step by hand. */
export function step(
  label: string,
  fields: object,
  verify: Job["verify"],
  floor?: Job["floor"],
): Job {
  return { label, workspace: flow(BY_HAND, [fields]), time: RUN, verify, floor };
}

const FIND = { type: "find", root: "disk:/in", match: "*.csv", settle: "0s" };

export const FILE_STEPS: Case[] = [
  {
    name: "steps on a large file",
    unit: "MB",
    sizes: [1, 64],
    jobs: (bench, megabytes) => {
      writeNoise(bench.path("in/file"), megabytes);
      const source = "disk:/in/file";
      const hashed = (hash: string): Job =>
        step(
          `inspect ${hash}`,
          { type: "inspect", source, hash },
          async (printed) => says(await bench.shell(`${hash}sum in/file | cut -d' ' -f1`))(printed),
          { name: "openssl", script: `openssl ${hash} in/file` },
        );
      const copy = { type: "copy", source, to: "/copy" };
      return [
        step("copy", copy, same(bench, "in/file", "copy"), {
          name: "cp",
          script: "cp in/file floor; sync floor",
        }),
        step("copy onto the same bytes", copy, same(bench, "in/file", "copy"), {
          name: "cmp",
          script: "cmp in/file copy",
        }),
        hashed("sha256"),
        hashed("md5"),
        step(
          "move",
          { type: "move", source: "disk:/copy", to: "/out/" },
          same(bench, "in/file", "out/copy"),
        ),
        step(
          "rename",
          { type: "rename", source: "disk:/out/copy", to: "new" },
          same(bench, "in/file", "out/new"),
        ),
        step("delete", { type: "delete", source: "disk:/out/new" }, fileCount(bench, "out", 0), {
          name: "rm",
          script: "rm floor",
        }),
      ];
    },
  },
  {
    name: "steps on a folder",
    unit: "files",
    sizes: [2, 1000],
    jobs: (bench, count) => {
      writeFiles(bench.path("in"), count);
      return [
        step("copy", { type: "copy", source: "disk:/in", to: "/copy" }, same(bench, "in", "copy"), {
          name: "cp",
          script: "cp -r in floor; sync -f floor",
        }),
        step(
          "move",
          { type: "move", source: "disk:/copy", to: "/moved" },
          same(bench, "in", "moved"),
          {
            name: "mv",
            script: "mv floor floor2; sync .",
          },
        ),
        step(
          "delete",
          { type: "delete", source: "disk:/moved" },
          prints(bench, "test ! -e moved", ""),
          {
            name: "rm",
            script: "rm -r floor2; sync .",
          },
        ),
        step("find", FIND, says("orders-0000001.csv"), {
          name: "find",
          script: "find in -name '*.csv' -printf '%p %s\\n'",
        }),
      ];
    },
  },
  {
    name: "steps on each file",
    unit: "files",
    sizes: [2, 200],
    jobs: (bench, count) => {
      writeFiles(bench.path("in"), count);
      const renamed = { type: "rename", to: "{{file.basename}}.txt" };
      return [
        step(
          "find and copy each",
          { ...FIND, steps: [{ type: "copy", to: "/each/" }] },
          same(bench, "in", "each"),
        ),
        step(
          "find and rename each",
          { ...FIND, steps: [renamed] },
          all(fileCount(bench, "in", count), fileCount(bench, "in -name '*.txt'", count)),
        ),
        step(
          "script that moves each",
          {
            type: "script",
            code: `const disk = GetVFSByName("disk");
              for (const { Name } of disk.ReadDir("/each").Infos()) disk.Rename("/each/" + Name, "/out/" + Name);`,
          },
          fileCount(bench, "out", count),
        ),
      ];
    },
  },
];
