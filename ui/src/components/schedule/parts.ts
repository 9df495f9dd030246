import type { CronGrids } from "../../api/generated";
import {
  DAYS,
  HOURS,
  LAST_DAY,
  MINUTES,
  MONTHS,
  packWeekday,
  unpackWeekday,
  WEEKDAY_POSITIONS,
} from "./cells";
import type { Cell } from "./ToggleGrid";

/** One of the five fields of a cron expression, as a grid. */
export type Part = {
  label: string;
  /** What choosing nothing means. */
  every: string;
  hint: string;
  cells: Cell<number>[];
  columns: number;
  read: (grids: CronGrids) => number[];
  write: (grids: CronGrids, chosen: number[]) => CronGrids;
};

const NO_DAYS = { days: [], last_day: false };
const NO_WEEKDAYS = { weekdays: [], nth_weekdays: [] };

export const EVERY_MINUTE: CronGrids = {
  minutes: [],
  hours: [],
  months: [],
  ...NO_DAYS,
  ...NO_WEEKDAYS,
};

function plain(key: "minutes" | "hours" | "months"): Pick<Part, "hint" | "read" | "write"> {
  return {
    hint: `Choose one or more ${key}.`,
    read: (grids) => grids[key],
    write: (grids, chosen) => ({ ...grids, [key]: chosen }),
  };
}

// Days and weekdays exclude each other, so choosing on one side clears the other.
export const PARTS = {
  minute: {
    label: "Minute",
    every: "Every minute",
    cells: MINUTES,
    columns: 10,
    ...plain("minutes"),
  },
  hour: { label: "Hour", every: "Every hour", cells: HOURS, columns: 6, ...plain("hours") },
  day: {
    label: "Day",
    every: "Every day",
    hint: "Days replace any chosen weekdays.",
    cells: DAYS,
    columns: 7,
    read: ({ days, last_day }) => (last_day ? [...days, LAST_DAY] : days),
    write: (grids, chosen) => ({
      ...grids,
      ...(chosen.length > 0 && NO_WEEKDAYS),
      days: chosen.filter((day) => day !== LAST_DAY),
      last_day: chosen.includes(LAST_DAY),
    }),
  },
  month: { label: "Month", every: "Every month", cells: MONTHS, columns: 4, ...plain("months") },
  weekday: {
    label: "Weekday",
    every: "Any weekday",
    hint: "Each week, or by its place in the month.",
    cells: WEEKDAY_POSITIONS,
    columns: 7,
    read: ({ weekdays, nth_weekdays }) => [
      ...weekdays,
      ...nth_weekdays.map((pair) => packWeekday(...pair)),
    ],
    write: (grids, chosen) => {
      const pairs = chosen.map(unpackWeekday);
      return {
        ...grids,
        ...(chosen.length > 0 && NO_DAYS),
        weekdays: pairs.filter(([position]) => position === 0).map(([, weekday]) => weekday),
        nth_weekdays: pairs.filter(([position]) => position > 0),
      };
    },
  },
} satisfies Record<string, Part>;

/** What a grid holds, short enough for its tab. */
export function summarize({ cells, read }: Part, grids: CronGrids): string {
  const values = read(grids);
  const chosen = cells.filter(({ value }) => values.includes(value));
  if (chosen.length === 0) return "Any";
  if (chosen.length > 2) return `${chosen.length} chosen`;
  return chosen.map(({ text, name }) => name ?? text).join(", ");
}
