import { expect } from "vitest";
import { BY_HAND, INBOX } from "../../../window/support/inbox";
import { flow, POLL, RUN, type Case } from "../case";
import { writeNoise } from "../inputs/files";
import { CSV } from "../inputs/formats";
import { order, wide, type Maker } from "../inputs/records";
import { bareRequests, ORDER_ID, receive, receivedEach } from "../servers/receiver";
import { all, records, runs } from "../verify";
import { step } from "./file-steps";

type Posting = {
  usual: number;
  fields?: object;
  concurrency?: number;
  isSecure?: boolean;
  make?: Maker;
};

function posting(
  name: string,
  { usual, fields, concurrency, isSecure, make = order }: Posting,
): Case {
  return {
    name: `step webhook, ${name}`,
    unit: "lines",
    sizes: [10, usual],
    jobs: async (bench, count) => {
      await CSV.write(bench, count, make);
      const receiver = await receive(bench, { isSecure });
      return [
        {
          workspace: flow({ ...INBOX, read: { mode: "per_line", concurrency } }, [
            { ...receiver.step, ...fields },
          ]),
          time: POLL,
          verify: all(runs(bench, 1, count), receivedEach(receiver, count, ORDER_ID)),
          floor: bareRequests(receiver, count, concurrency),
        },
      ];
    },
  };
}

const MAPPED = { body: '{"id": data.id, "quantity": $number(data.quantity)}' };
const PAGE = 100;

export const WEBHOOKS: Case[] = [
  posting("as by default", { usual: 2000 }),
  posting("as by default, HTTPS", { usual: 2000, isSecure: true }),
  posting("mapped, 16 in flight", { usual: 5000, fields: MAPPED, concurrency: 16 }),
  posting("mapped, 16 in flight, HTTPS", {
    usual: 5000,
    fields: MAPPED,
    concurrency: 16,
    isSecure: true,
  }),
  posting("400 columns", { usual: 500, make: (index) => ({ id: String(index), ...wide(index) }) }),
  {
    name: "step webhook, a whole table",
    unit: "records",
    sizes: [10, 50_000],
    jobs: async (bench, count) => {
      await CSV.write(bench, count, order);
      const receiver = await receive(bench);
      const table = Buffer.byteLength(
        JSON.stringify(Array.from({ length: count }, (_, index) => order(index))),
      );
      return [
        {
          workspace: flow({ ...INBOX, read: {} }, [receiver.step]),
          time: POLL,
          verify: all(runs(bench, 1), () => expect(receiver.bytes()).toBeGreaterThan(table)),
        },
      ];
    },
  },
  {
    name: "step webhook, a file over HTTPS",
    unit: "MB",
    sizes: [1, 32],
    jobs: async (bench, megabytes) => {
      writeNoise(bench.path("in/file"), megabytes);
      const receiver = await receive(bench, { isSecure: true });
      return ["file", "multipart"].map((type) => {
        let before = 0;
        const job = step(
          type,
          { ...receiver.step, source: "disk:/in/file", body_type: type },
          () => expect((receiver.bytes() - before) / 2 ** 20).toBeCloseTo(megabytes),
          { name: "curl", script: `curl -fs -T in/file ${receiver.url}/floor` },
        );
        return { ...job, before: () => Promise.resolve((before = receiver.bytes())) };
      });
    },
  },
  {
    name: "step webhook, paging",
    unit: "pages",
    sizes: [2, 100],
    jobs: async (bench, count) => {
      const answer = (url: string): string => {
        const page = Number(url.slice(1));
        const orders = Array.from({ length: PAGE }, (_, index) => order((page - 1) * PAGE + index));
        return JSON.stringify({ orders, next: page < count ? `/${page + 1}` : undefined });
      };
      const receiver = await receive(bench, { answer });
      const pages = { next: "page.next", items: "page.orders", max: count };
      const steps = [
        { ...receiver.step, id: "orders", method: "GET", url: `${receiver.url}/1`, pages },
        { type: "convert", from: "steps.orders.body", to: "disk:/out.jsonl" },
      ];
      return [
        {
          workspace: flow(BY_HAND, steps),
          time: RUN,
          verify: () => records(count * PAGE, order)(bench.path("out.jsonl")),
          floor: bareRequests(receiver, count),
        },
      ];
    },
  },
];
