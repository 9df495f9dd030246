import { counted, formatSize } from "../../lib/text";

export type Reading = { at: number; done: number };

/** Long enough to steady the figure, and short enough to forget a pause or a restart. */
const WINDOW_MS = 10_000;

/** Keeps the readings of the last seconds, and one before them to measure from. */
export function withReading(readings: Reading[], latest: Reading): Reading[] {
  const from = readings.findLastIndex(({ at }) => at < latest.at - WINDOW_MS);
  return [...readings.slice(Math.max(0, from)), latest];
}

type Rate = (perSecond: number) => string;

export const inLines: Rate = (perSecond) =>
  perSecond >= 1
    ? `${counted(Math.round(perSecond), "line")} a second`
    : `${counted(perSecond * 60, "line")} a minute`;

export const inBytes: Rate = (perSecond) => `${formatSize(Math.round(perSecond))} a second`;

/** The rate and the time left, once there is something to go by. */
export function describePace(readings: Reading[], total: number, rate: Rate): string | null {
  const [first, last] = [readings[0], readings.at(-1)];
  if (!first || !last || last.done <= first.done || last.at <= first.at) return null;
  const perSecond = (1000 * (last.done - first.done)) / (last.at - first.at);
  return `${rate(perSecond)} · about ${roughly((total - last.done) / perSecond)} left`;
}

function roughly(seconds: number): string {
  if (seconds < 60) return `${Math.max(1, Math.round(seconds))} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}
