/**
 * Measures the real window and prints a table. `BENCH_SCALE=0.01` makes every job that much
 * smaller, and `FILEWRIGHT_BIN_DIR` says where the programs are.
 */

import { join } from "node:path";
import { afterAll } from "vitest";
import { test } from "../../window/support/fixtures";
import { Form } from "../../window/support/form";
import { BY_HAND, csvOf, disk, INBOX_BY_LINE } from "../../window/support/inbox";
import { run } from "../../window/support/process";
import {
  AUTOMATION_LIST,
  eventually,
  RUN_DETAILS,
  RUN_LIST,
  Studio,
} from "../../window/support/studio";
import { SEEDED, seedHistory } from "./seed";
import { printTable, record } from "./table";
import { frameTimes, untilShown, type Goal } from "./timing";

const SCALE = Number(process.env.BENCH_SCALE ?? 1);
const scaled = (full: number, least: number): number => Math.max(least, Math.round(full * SCALE));
const [RUNS, LINES, STEPS] = [scaled(100_000, 200), scaled(100_000, 200), scaled(200, 10)];
const USUAL_STEPS = 8;
const ROUNDS = scaled(10, 3);
const FIRST_CARD = "[data-step] [data-card]";

async function repeat(
  times: number,
  measure: (round: number) => Promise<number>,
): Promise<number[]> {
  const samples: number[] = [];
  for (let round = 0; round < times; round++) samples.push(await measure(round));
  return samples;
}

function click(studio: Studio, name: string, goal: Goal): Promise<number> {
  return untilShown(studio, () => studio.press(name), goal);
}

afterAll(printTable);

// Without a GPU this alone can take most of a frame, so the other figures are read against it.
test("the display", async ({ studio }) => {
  await studio.browser.execute(() => document.body.replaceChildren("Filewright"));
  const recolour = (): Promise<unknown> =>
    studio.browser.execute(async () => {
      for (let frame = 0; frame < 60; frame++) {
        document.body.style.color = frame % 2 ? "black" : "gray";
        await new Promise(requestAnimationFrame);
      }
    });
  record("A frame that redraws one word on a blank page", await frameTimes(studio, recolour));
});

test("launch and history", async ({ folder, onTestFinished }) => {
  await seedHistory(folder, RUNS);
  const launches = await repeat(ROUNDS, async () => {
    const launched = await Studio.open(folder, "light");
    const took = Date.now() - launched.launchedAt;
    await launched.close();
    // While the old process lives, the next launch would only hand over to it.
    await run("flock", [join(folder, "home/studio.lock"), "true"]);
    return took;
  });
  record("Launch until the automations show, with the driver's handshake", launches);

  const studio = await Studio.open(folder, "light");
  onTestFinished(() => studio.close());
  const listed = { selector: RUN_LIST, text: SEEDED };
  const openings = await repeat(ROUNDS, async () => {
    await studio.press("Automations");
    await studio.sees("main h1", "Automations");
    return click(studio, "History", listed);
  });
  record(`Opening a history of ${RUNS} runs`, openings);
  // The figures are worth nothing if the seeding stopped early.
  await studio.sees(
    "main",
    `${await studio.browser.execute((n) => n.toLocaleString(), RUNS)} runs`,
  );

  const unfiltered = { selector: RUN_LIST, text: "Succeeded" };
  const clear = (): Promise<number> => click(studio, "Clear filters", unfiltered);
  const byState = await repeat(ROUNDS, async () => {
    await studio.press("Any state");
    const failed = studio.browser.$('//*[@role="menuitemradio"][.="Failed"]');
    const took = await untilShown(studio, () => failed.click(), { ...unfiltered, isGone: true });
    await clear();
    return took;
  });
  record("Filtering it by state", byState);

  // One match, so that every run has to be looked at.
  const byName = await repeat(ROUNDS, async () => {
    await new Form(studio).fill("Search by file name", "s-1x");
    await studio.sees("main", "No run matches");
    await studio.browser.keys(".");
    await studio.browser.keys(["ArrowLeft"]);
    const found = { selector: RUN_LIST, text: "orders-1.csv" };
    const took = await untilShown(studio, () => studio.browser.keys("Backspace"), found);
    await studio.press("Clear filters");
    return took;
  });
  record("Filtering it by a name that one run has", byName);

  await studio.sees("main", "Any state");
  const scroll = (): Promise<unknown> =>
    studio.browser.execute(async (list) => {
      for (const end = performance.now() + 1500; performance.now() < end;) {
        document.querySelector(list)?.scrollBy(0, 60);
        await new Promise(requestAnimationFrame);
      }
    }, RUN_LIST);
  const frames = await frameTimes(studio, async () => {
    for (let round = 0; round < ROUNDS; round++) await scroll();
  });
  record("A frame while scrolling it", frames);
});

test.for([USUAL_STEPS, STEPS])("the builder with %i steps", async (length, { studio }) => {
  const steps = Array.from({ length }, () => ({ type: "transform", expression: "1" }));
  await studio.apply({ version: 1, automations: [{ name: "Long", trigger: BY_HAND, steps }] });
  await studio.press("Open Long");
  await eventually(() => studio.browser.$(FIRST_CARD).click());
  await new Form(studio).fill("New data", "2");

  // The keys make a mistake and mend it by turns, and the card shows the core's verdict.
  const keystrokes = await repeat(4 * ROUNDS, (round) => {
    const isGone = round % 2 === 1;
    const mistake = { selector: FIRST_CARD, text: "ends too early", isGone };
    return untilShown(studio, () => studio.browser.keys(isGone ? "Backspace" : "+"), mistake);
  });
  record(`A keystroke's check in a flow of ${length} steps`, keystrokes);
  if (length < STEPS) return;

  const card = await studio.browser.$(FIRST_CARD).getElement();
  const drag = studio.browser.action("pointer").move({ origin: card }).down();
  for (let move = 0; move < 40 * ROUNDS; move++) {
    // Down and up again, at the pace of a hand.
    drag.move({ origin: "pointer", y: move % 80 < 40 ? 10 : -10, duration: 0 }).pause(16);
  }
  record("A frame while dragging in it", await frameTimes(studio, () => drag.perform(true)));
  await studio.has("[data-slot][data-over]");
  await studio.browser.releaseActions();
});

test("a long run", async ({ folder, shop, studio }) => {
  const trigger = { ...INBOX_BY_LINE, read: { mode: "per_line", concurrency: 16 } };
  const steps = [{ type: "webhook", url: shop.url, local_network: true, body: "data" }];
  const locations = await disk(folder, { "orders.csv": csvOf(LINES) });
  const letGo = shop.hold();
  await studio.apply({ version: 1, locations, automations: [{ name: "Orders", trigger, steps }] });
  await studio.press("History");
  await studio.sees(RUN_DETAILS, "Running");

  const clicks: number[] = [];
  const frames = await frameTimes(studio, async () => {
    letGo();
    do {
      clicks.push(
        await click(studio, "Automations", { selector: AUTOMATION_LIST, text: "Orders" }),
      );
      clicks.push(await click(studio, "History", { selector: RUN_DETAILS, text: "Orders" }));
    } while (shop.accepted.length < LINES);
    await studio.sees(RUN_DETAILS, "Succeeded");
  });
  record(`Changing screens during a run of ${LINES} lines`, clicks);
  record("A frame meanwhile", frames);
});
