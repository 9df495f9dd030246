import type { RunFilter, RunStatus } from "../../api/generated";

/** Each period's label, and the days that it covers, counted from today. */
export const PERIODS = {
  any: { label: "Any time", from: null, to: null },
  today: { label: "Today", from: 0, to: null },
  yesterday: { label: "Yesterday", from: -1, to: 0 },
  week: { label: "Last 7 days", from: -6, to: null },
  month: { label: "Last 30 days", from: -29, to: null },
};

/** A named period, or the midnight that starts one day. */
export type Period = keyof typeof PERIODS | number;

export type Filters = { status: RunStatus | null; period: Period; file: string };

export const NO_FILTERS: Filters = { status: null, period: "any", file: "" };

export function isFiltered({ status, period, file }: Filters): boolean {
  return status !== null || period !== "any" || file.trim() !== "";
}

/** The viewer's midnight that many days on. Not every day has 24 hours. */
export function daysAfter(instant: number, days: number): number {
  const date = new Date(instant);
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() + days).getTime();
}

export function toRunFilter({ status, period, file }: Filters, today: number): RunFilter {
  const { base, from, to } =
    typeof period === "number"
      ? { base: period, from: 0, to: 1 }
      : { base: today, ...PERIODS[period] };
  const bound = (days: number | null): string | null =>
    days === null ? null : new Date(daysAfter(base, days)).toISOString();
  return { status, since: bound(from), until: bound(to), file: file.trim() || null };
}
