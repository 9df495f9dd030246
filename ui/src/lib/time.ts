import { formatNumber } from "./text";

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;

const shortClock = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const exactClock = new Intl.DateTimeFormat(undefined, { timeStyle: "medium" });
const dayOfYear = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric" });
const anyDay = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
const complete = new Intl.DateTimeFormat(undefined, { dateStyle: "full", timeStyle: "long" });

const NEARBY_DAYS = { Yesterday: -1, Today: 0, Tomorrow: 1 };

/** The calendar day in the viewer's zone, by name when it is next to today. */
export function formatDay(instant: number, now: number): string {
  const date = new Date(instant);
  const today = new Date(now);
  for (const [name, offset] of Object.entries(NEARBY_DAYS)) {
    const day = new Date(today.getFullYear(), today.getMonth(), today.getDate() + offset);
    if (day.toDateString() === date.toDateString()) return name;
  }
  return (date.getFullYear() === today.getFullYear() ? dayOfYear : anyDay).format(date);
}

/** The ways to write an instant. */
export const timeFormats = {
  short: (instant: number, now: number): string =>
    `${formatDay(instant, now)}, ${shortClock.format(instant)}`,
  exact: (instant: number, now: number): string =>
    `${formatDay(instant, now)}, ${exactClock.format(instant)}`,
  /** Made to end a sentence, as in "Checked 5 min ago". */
  relative: (instant: number, now: number): string => {
    const distance = Math.abs(instant - now);
    if (distance >= HOUR) {
      const day = formatDay(instant, now);
      return `${day in NEARBY_DAYS ? day.toLowerCase() : day}, ${shortClock.format(instant)}`;
    }
    // The shared clock lags by up to a second, so the very near future is "now" too.
    const coming = instant - now > 2 * SECOND;
    if (distance < MINUTE) return coming ? "in under a minute" : "just now";
    const minutes = Math.floor(distance / MINUTE);
    return coming ? `in ${minutes} min` : `${minutes} min ago`;
  },
};

export function formatDate(instant: string): string {
  return anyDay.format(Date.parse(instant));
}

export function formatComplete(instant: number): string {
  return complete.format(instant);
}

export function formatDuration(milliseconds: number): string {
  const length = Math.max(0, Math.round(milliseconds));
  if (length < SECOND) return `${length} ms`;
  if (length < MINUTE) return `${formatNumber(Math.floor(length / 100) / 10)} s`;
  const minutes = Math.floor((length % HOUR) / MINUTE);
  if (length < HOUR) return `${minutes} min ${Math.floor((length % MINUTE) / SECOND)} s`;
  return `${Math.floor(length / HOUR)} h ${minutes} min`;
}
