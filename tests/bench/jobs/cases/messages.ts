import { expect } from "vitest";
import { BY_HAND, INBOX_BY_LINE } from "../../../window/support/inbox";
import { LOOPBACK } from "../../../window/support/process";
import { startSmtp } from "../../../window/support/smtp";
import type { Bench } from "../bench";
import { flow, POLL, RUN, type Case } from "../case";
import { writeNoise } from "../inputs/files";
import { CSV } from "../inputs/formats";
import { order } from "../inputs/records";
import { bareRequests, receive, receivedEach } from "../servers/receiver";
import { all, runs } from "../verify";

/** Each message goes to another channel, since one channel gets only one a second. */
function chat(type: string, channel: (url: string, index: number) => object): Case {
  return {
    name: `step ${type}`,
    unit: "messages",
    sizes: [1, 40],
    jobs: async (bench, count) => {
      const receiver = await receive(bench);
      const steps = Array.from({ length: count }, (_, index) => ({
        type,
        text: `Order ${index}`,
        local_network: true,
        ...channel(receiver.url, index),
      }));
      return [
        {
          workspace: flow(BY_HAND, steps),
          time: RUN,
          verify: receivedEach(receiver, count, /Order \d+/),
          floor: bareRequests(receiver, count),
        },
      ];
    },
  };
}

async function mailServer(bench: Bench): Promise<{ mails: string[]; locations: object }> {
  const { port, mails } = await bench.own(startSmtp());
  return {
    mails,
    locations: {
      post: { type: "smtp", host: LOOPBACK, port, tls: "none", from: "shop@example.com" },
    },
  };
}

const MAIL = { type: "email", via: "post", to: "team@example.com", subject: "Orders" };

export const MESSAGES: Case[] = [
  chat("slack", (url, index) => ({ url: `${url}/services/${index}` })),
  chat("teams", (url, index) => ({ url: `${url}/workflows/${index}` })),
  chat("telegram", (api, index) => ({ api, token: "1:bench", chat: String(index + 1) })),
  {
    name: "step email, per line",
    unit: "mails",
    sizes: [2, 50],
    jobs: async (bench, count) => {
      await CSV.write(bench, count, order);
      const { mails, locations } = await mailServer(bench);
      return [
        {
          workspace: flow(INBOX_BY_LINE, [{ ...MAIL, text: "Order {{data.id}}" }], locations),
          time: POLL,
          verify: all(runs(bench, 1, count), () => expect(new Set(mails).size).toBe(count)),
        },
      ];
    },
  },
  {
    name: "step email, with an attachment",
    unit: "MB",
    sizes: [1, 4],
    jobs: async (bench, megabytes) => {
      writeNoise(bench.path("in/file"), megabytes);
      const { mails, locations } = await mailServer(bench);
      return [
        {
          workspace: flow(BY_HAND, [{ ...MAIL, source: "disk:/in/file", attach: true }], locations),
          time: RUN,
          verify: async () => {
            const end = await bench.shell("base64 -w0 in/file | tail -c 64");
            expect(mails[0]?.slice(-1000).replaceAll("\n", "")).toContain(end);
          },
          floor: { name: "base64", script: "base64 in/file" },
        },
      ];
    },
  },
];
