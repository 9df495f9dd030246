import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { startFtp } from "../../../window/support/ftp";
import { BY_HAND, INBOX } from "../../../window/support/inbox";
import { startSftp } from "../../../window/support/sftp";
import type { Bench } from "../bench";
import { flow, POLL, RUN, type Case, type Job } from "../case";
import { writeFiles, writeNoise } from "../inputs/files";
import { startAzure, startS3 } from "../servers/buckets";
import type { Server } from "../servers/installed";
import { ORDER_ID, receive, receivedEach } from "../servers/receiver";
import { all, runs, same } from "../verify";

type Start = (folder: string) => Promise<Server>;

const startLocal: Start = async (root) => {
  await mkdir(root);
  return { location: { type: "local", root }, stop: () => Promise.resolve() };
};

const startWritableFtp: Start = (folder) =>
  startFtp(folder, {
    anon_max_rate: 0,
    write_enable: "YES",
    anon_upload_enable: "YES",
    anon_mkdir_write_enable: "YES",
    anon_other_write_enable: "YES",
    anon_world_readable_only: "NO",
  });

async function locationsOf(bench: Bench, start: Start): Promise<object> {
  return { far: (await bench.own(start(join(bench.folder, "far")))).location };
}

/** Copies `in` there and back. What comes back shows that both ways were right. */
function roundTrip(bench: Bench, locations: object): Job[] {
  const copy = (source: string, to: string): Job["workspace"] =>
    flow(BY_HAND, [{ type: "copy", source, to }], locations);
  return [
    { label: "up", workspace: copy("disk:/in", "far:/up"), time: RUN, verify: runs(bench, 1) },
    {
      label: "down",
      workspace: copy("far:/up", "disk:/out"),
      time: RUN,
      verify: same(bench, "in", "out"),
    },
  ];
}

function location(type: string, start: Start, files: number, megabytes: number): Case[] {
  return [
    {
      name: `location ${type}, small files`,
      unit: "files",
      sizes: [2, files],
      jobs: async (bench, count) => {
        writeFiles(bench.path("in"), count);
        const [locations, receiver] = [await locationsOf(bench, start), await receive(bench)];
        const watch = { ...INBOX, folder: "far:/up" };
        const take = { ...watch, read: {}, archive: { to: "/archive/" } };
        return [
          ...roundTrip(bench, locations),
          {
            label: "first look",
            workspace: flow({ ...watch, existing: "ignore" }, [], locations),
            time: POLL,
            verify: runs(bench, 0),
          },
          { label: "second look", time: POLL, verify: runs(bench, 0) },
          {
            label: "read, posted and archived",
            workspace: {
              locations,
              automations: [{ name: "Take", trigger: take, steps: [receiver.step] }],
            },
            time: ["poll", "Take", "--json"],
            verify: all(runs(bench, count), receivedEach(receiver, count, ORDER_ID)),
          },
        ];
      },
    },
    {
      name: `location ${type}, a large file`,
      unit: "MB",
      sizes: [1, megabytes],
      jobs: async (bench, count) => {
        writeNoise(bench.path("in/file"), count);
        return roundTrip(bench, await locationsOf(bench, start));
      },
    },
  ];
}

export const LOCATIONS: Case[] = [
  ...location("local", startLocal, 500, 64),
  ...location("sftp", startSftp, 200, 64),
  ...location("ftp", startWritableFtp, 100, 64),
  ...location("s3", startS3, 50, 16),
  ...location("azure", startAzure, 50, 16),
];
