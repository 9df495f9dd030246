/** What is refused on saving. */

import { expect } from "vitest";
import { INBOX } from "../window/support/inbox";
import { LOOPBACK } from "../window/support/process";
import { list, nested, xs } from "./support/inputs";
import { limit, upTo, type Attempt } from "./support/limit";
import { KB, MB, type Outcome, type Sandbox } from "./support/sandbox";
import { webhook } from "./support/steps";

const NOWHERE = `http://${LOOPBACK}:9/`;
const MAILBOX = { mail: { type: "imap", host: LOOPBACK, user: "acme", password: "made up" } };

async function apply(box: Sandbox, text: string): Promise<Outcome> {
  const outcome = await box.cli(["apply", "-"], text);
  const isSaved = (await box.must(["list", "--json"])) !== "";
  expect(isSaved, outcome.stderr).toBe(outcome.status === 0);
  return outcome;
}

function saving(automation: (size: number) => object): Attempt {
  return (box, size) => apply(box, box.workspace(automation(size), MAILBOX));
}
const step = (make: (size: number) => object): Attempt => saving((n) => ({ steps: [make(n)] }));
const trigger = (make: (size: number) => object): Attempt => saving((n) => ({ trigger: make(n) }));
const option = (name: string): Attempt =>
  trigger((n) => ({ ...INBOX, read: { mode: "per_line", [name]: n } }));

limit("bytes of a workspace", upTo(16 * MB), /limit of 16 MB/, (box, bytes) =>
  apply(box, box.workspace({}).padEnd(bytes, "\n")),
);
limit("levels of a workspace", { past: 101 }, /depth: 101/, (box, levels) =>
  apply(box, nested(levels)),
);
limit("values of a workspace", { past: 2_000_001 }, /limit of 2000000/, (box, values) =>
  apply(box, `[${"1,".repeat(values - 1)}]`),
);
limit(
  "characters of a name",
  upTo(80),
  /80 characters/,
  saving((n) => ({ name: xs(n) })),
);
limit(
  "steps",
  upTo(500),
  /500 steps/,
  saving((n) => ({ steps: list(n, () => ({ type: "notify" })) })),
);
limit("bytes of a secret", upTo(MB), /1 MB/, (box, n) => box.cli(["secret", "set", "key"], xs(n)));
limit("concurrent_runs", upTo(4096), /limit is 4096/, (box, runs) =>
  box.cli(["settings", `concurrent_runs=${runs}`]),
);
limit("days of a duration", upTo(36_500), /100 years/, (box, days) =>
  box.cli(["settings", `keep_history=${days}d`]),
);

limit(
  "runs at once",
  upTo(256),
  /limit is 256/,
  trigger((n) => ({ ...INBOX, concurrency: n })),
);
limit("lines in flight", upTo(256), /limit is 256/, option("concurrency"));
limit("batch", upTo(100_000), /limit is 100000/, option("batch"));
limit("skip_last", upTo(10_000), /limit is 10000/, option("skip_last"));

const polling = trigger((ms) => ({ ...INBOX, poll: `${ms}ms` }));
limit("milliseconds between looks", { within: 100, past: 99 }, /100ms/, polling);
const spaced = trigger((ms) => ({ type: "schedule", every: `${ms}ms` }));
limit("milliseconds between runs", { within: 1000, past: 999 }, /1s/, spaced);

const DAILY = { type: "schedule", cron: "@daily" };
const day = (index: number): string =>
  new Date(Date.UTC(2000, 0, index)).toISOString().slice(0, 10);
limit(
  "ends.after",
  upTo(100_000),
  /100000 runs/,
  trigger((after) => ({ ...DAILY, ends: { after } })),
);
limit(
  "except",
  upTo(10_000),
  /10000 dates/,
  trigger((n) => ({ ...DAILY, except: list(n, day) })),
);
limit("next times", upTo(10_000), /10000 times/, (box, count) =>
  box.cli(["cron", "@daily", "--count", String(count)]),
);

const BY_MAIL = { type: "email", mailbox: "mail" };
limit(
  "max_files",
  upTo(1000),
  /1 to 1000/,
  trigger((n) => ({ ...BY_MAIL, max_files: n })),
);
limit(
  "max_size",
  upTo(100),
  /100 MB/,
  trigger((n) => ({ ...BY_MAIL, max_size: `${n} MB` })),
);

limit(
  "seconds of a delay",
  upTo(7 * 86_400),
  /7 days/,
  step((n) => ({ type: "delay", for: `${n}s` })),
);
limit(
  "retries",
  upTo(100),
  /limit is 100/,
  step((retries) => webhook(NOWHERE, { retries })),
);
const paged = step((max) => webhook(NOWHERE, { pages: { next: "page.next", items: "page", max } }));
limit("pages.max", upTo(100_000), /1 to 100000/, paged);
limit(
  "bytes of a script",
  upTo(MB),
  /1 MB/,
  step((n) => ({ type: "script", code: `//${xs(n - 2)}` })),
);
const quoted = step((bytes) => ({ type: "transform", expression: `"${xs(bytes - 2)}"` }));
limit("bytes of an expression", upTo(64 * KB), /64 KB/, quoted);
