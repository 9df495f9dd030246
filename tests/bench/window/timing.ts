/** Times are taken inside the page, so that the driver's round trips are no part of them. */

import type { Studio } from "../../window/support/studio";

type Page = { timing: Promise<number>; frames: number[]; isRecording: boolean };
declare const window: Window & { bench: Partial<Page> | undefined };

/** What ends a measurement: an element that holds, or no longer holds, this text. */
export type Goal = { selector: string; text: string; isGone?: boolean };

/** From the press of a key or a button in `act` until the frame that shows `goal` is drawn. */
export async function untilShown(
  { browser }: Studio,
  act: () => Promise<unknown>,
  goal: Goal,
): Promise<number> {
  await browser.execute(({ selector, text, isGone = false }) => {
    let pressed: number | undefined;
    const listening = new AbortController();
    for (const type of ["keydown", "pointerup"]) {
      const options = { capture: true, signal: listening.signal };
      addEventListener(type, () => (pressed ??= performance.now()), options);
    }
    const timing = new Promise<number>((resolve) => {
      function look(): void {
        const holds = document.querySelector(selector)?.textContent.includes(text) ?? false;
        if (pressed === undefined || holds === isGone) return void requestAnimationFrame(look);
        const start = pressed;
        listening.abort();
        // A task that is queued from a frame's callback runs once the frame is drawn.
        setTimeout(() => resolve(performance.now() - start));
      }
      requestAnimationFrame(look);
    });
    window.bench = { ...window.bench, timing };
  }, goal);
  await act();
  return browser.execute(async () => (await window.bench?.timing) ?? NaN);
}

/** The time between one frame and the next while `act` goes on. */
export async function frameTimes(
  { browser }: Studio,
  act: () => Promise<unknown>,
): Promise<number[]> {
  await browser.execute(() => {
    const frames: number[] = [];
    window.bench = { ...window.bench, frames, isRecording: true };
    let last = performance.now();
    requestAnimationFrame(function note() {
      const now = performance.now();
      frames.push(now - last);
      last = now;
      if (window.bench?.isRecording) requestAnimationFrame(note);
    });
  });
  await act();
  return browser.execute(() => {
    window.bench = { ...window.bench, isRecording: false };
    // The first is only the part of a frame that was left.
    return window.bench.frames?.slice(1) ?? [];
  });
}
