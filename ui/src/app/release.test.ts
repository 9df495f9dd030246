import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { setHold } from "../lib/holds";
import { releaseWhenHidden } from "./release";

const shell = vi.hoisted(() => ({
  releaseWindow: vi.fn(() => Promise.resolve(null)),
  watchHidden: vi.fn<(onHidden: () => void) => () => void>(() => vi.fn()),
}));
vi.mock("../api/shell", () => shell);

const page = Object.assign(new EventTarget(), { hidden: true, querySelector: vi.fn() });
let stop: () => void;

beforeEach(() => {
  vi.useFakeTimers();
  vi.clearAllMocks();
  vi.stubGlobal("window", globalThis).stubGlobal("document", page);
  page.hidden = true;
  stop = releaseWhenHidden();
  shell.watchHidden.mock.lastCall?.[0]();
});

afterEach(() => stop());

function releasesAfter(seconds: number): number {
  vi.advanceTimersByTime(seconds * 1000);
  return shell.releaseWindow.mock.calls.length;
}

test("a hidden window is released once, after 20 seconds", () => {
  expect([releasesAfter(19), releasesAfter(1), releasesAfter(60)]).toEqual([0, 1, 1]);
});

test("unsaved work and an open dialog each put it off", () => {
  setHold("form", true);
  expect(releasesAfter(40)).toBe(0);
  setHold("form", false);
  page.querySelector.mockReturnValueOnce({});
  expect([releasesAfter(20), releasesAfter(20)]).toEqual([0, 1]);
});

test("showing the window calls it off", () => {
  page.hidden = false;
  page.dispatchEvent(new Event("visibilitychange"));
  expect(releasesAfter(60)).toBe(0);
});
