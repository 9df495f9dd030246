import { writeFileSync } from "node:fs";
import { rename } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { INBOX } from "../../../window/support/inbox";
import type { Bench } from "../bench";
import { flow, JOB, POLL, type Case, type Job } from "../case";
import type { Cost } from "../cost";
import { serve } from "../engine";
import { fileName, smallFile, writeFiles, writeNoise } from "../inputs/files";
import { startClamd } from "../servers/clamd";
import { startDovecot } from "../servers/dovecot";
import { bareRequests, FILE_NAME, ORDER_ID, receive, receivedEach } from "../servers/receiver";
import { all, fileCount, prints, runs } from "../verify";

/** Each file is read, posted and archived. `prepare` gives more fields for the trigger. */
function watching(
  name: string,
  usual: number,
  prepare: (bench: Bench, count: number) => object | Promise<object>,
): Case {
  return {
    name: `trigger file, ${name}`,
    unit: "files",
    sizes: [2, usual],
    jobs: async (bench, count) => {
      writeFiles(bench.path("in"), count);
      const fields = await prepare(bench, count);
      const receiver = await receive(bench);
      return [
        {
          workspace: flow({ ...INBOX, read: {}, archive: { to: "/archive/" }, ...fields }, [
            receiver.step,
          ]),
          time: POLL,
          verify: all(
            runs(bench, count),
            receivedEach(receiver, count, ORDER_ID),
            fileCount(bench, "in", 0),
          ),
          floor: bareRequests(receiver, count),
        },
      ];
    },
  };
}

/** Files are renamed into a folder that the engine watches, beside `known` others. */
function arriving(
  name: string,
  usual: number,
  shape: (count: number) => { known: number; coming: number },
): Case {
  return {
    name: `trigger file, ${name}`,
    unit: "files",
    sizes: [2, usual],
    jobs: async (bench, count) => {
      const { known, coming } = shape(count);
      writeFiles(bench.path("in"), known);
      writeFiles(bench.path("coming"), coming);
      const receiver = await receive(bench);
      await bench.apply(
        flow({ type: "file", folder: "disk:/in", existing: "ignore" }, [receiver.step]),
      );
      await bench.cli(...POLL);
      const engine = await serve(bench);
      // This returns once the engine has had its own first look.
      await bench.cli(...POLL);
      const bringEach = async (): Promise<void> => {
        for (let index = 0; index < coming; index++) {
          await rename(
            bench.path(`coming/${fileName(index)}`),
            bench.path(`in/${fileName(known + index)}`),
          );
          await receiver.until(index + 1);
        }
      };
      return [
        { time: () => engine.during(bringEach), verify: receivedEach(receiver, coming, FILE_NAME) },
      ];
    },
  };
}

function mail(index: number, attachment: string): string {
  return [
    `From: partner@example.com\nSubject: Orders\nMessage-ID: <${index}@example.com>\nMIME-Version: 1.0`,
    "Content-Type: multipart/mixed; boundary=cut\n\n--cut\n\nHere they are.\n--cut",
    `Content-Type: text/csv\nContent-Disposition: attachment; filename=${fileName(index)}`,
    `Content-Transfer-Encoding: base64\n\n${attachment}\n--cut--\n`,
  ].join("\n");
}

/** Mails come after the first look, and their attachments are copied to `out`. */
async function mailed(bench: Bench, attachments: string[]): Promise<Omit<Job, "verify">> {
  const { location, arrivals } = await bench.own(startDovecot(join(bench.folder, "dovecot")));
  const trigger = { type: "email", mailbox: "post", max_size: "100 MB" };
  await bench.apply(flow(trigger, [{ type: "copy", to: "disk:/out/" }], { post: location }));
  await bench.cli(...POLL);
  attachments.forEach((text, index) =>
    writeFileSync(join(arrivals, `${index}.bench`), mail(index, text)),
  );
  return { time: POLL };
}

/** Long enough to save a thousand schedules and start the engine. */
const NOTICE = 5000;

export const TRIGGERS: Case[] = [
  watching("as by default", 500, () => ({})),
  watching("16 at once", 500, () => ({ concurrency: 16 })),
  watching("with markers", 500, (bench, count) => {
    for (let index = 0; index < count; index++)
      writeFileSync(bench.path(`in/${fileName(index)}.done`), "");
    return { done_file: "{{file.name}}.done" };
  }),
  watching("scanned", 300, async (bench) => {
    const { address } = await bench.own(startClamd(join(bench.folder, "clamd")));
    return { scan: { clamd: address } };
  }),
  watching("all archived under one name", 100, () => ({ archive: { to: "/archive/orders.csv" } })),
  arriving("one after another", 50, (coming) => ({ known: 0, coming })),
  arriving("10 arrivals among known files", 10_000, (known) => ({ known, coming: 10 })),
  {
    name: "trigger schedule, all due at once",
    unit: "runs",
    sizes: [1, 100],
    jobs: async (bench, count) => {
      const receiver = await receive(bench);
      const time = async (): Promise<Cost> => {
        const due = Math.ceil((Date.now() + NOTICE) / 1000) * 1000;
        const trigger = {
          type: "schedule",
          repeat: "never",
          starts: new Date(due).toISOString().slice(0, 19),
        };
        const automations = Array.from({ length: count }, (_, index) => ({
          name: `${JOB} ${index}`,
          zone: "UTC",
          trigger,
          steps: [receiver.step],
        }));
        await bench.apply({ automations });
        const engine = await serve(bench);
        await sleep(due - Date.now());
        return engine.during(() => receiver.until(count));
      };
      return [
        {
          time,
          verify: receivedEach(receiver, count, /"Automation":\{"Id":"\d+"/),
          floor: bareRequests(receiver, count, 16),
        },
      ];
    },
  },
  {
    name: "trigger email",
    unit: "mails",
    sizes: [2, 200],
    jobs: async (bench, count) => {
      writeFiles(bench.path("in"), count);
      const job = await mailed(
        bench,
        Array.from({ length: count }, (_, index) => btoa(smallFile(index))),
      );
      return [
        { ...job, verify: all(runs(bench, count), prints(bench, "diff -rq in out", "")) },
        { label: "second look", time: POLL, verify: runs(bench, 0) },
      ];
    },
  },
  {
    name: "trigger email, a large attachment",
    unit: "MB",
    sizes: [1, 8],
    jobs: async (bench, megabytes) => {
      writeNoise(bench.path("in/file"), megabytes);
      const job = await mailed(bench, [await bench.shell("base64 in/file")]);
      return [{ ...job, verify: all(runs(bench, 1), prints(bench, "cmp in/file out/*", "")) }];
    },
  },
];
