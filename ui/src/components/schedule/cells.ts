import type { Cell } from "./ToggleGrid";

function numbers(first: number, last: number, digits: number): Cell<number>[] {
  return Array.from({ length: last - first + 1 }, (_, index) => ({
    value: first + index,
    text: String(first + index).padStart(digits, "0"),
  }));
}

function named(names: string): Cell<number>[] {
  return names.split(" ").map((text, index) => ({ value: index + 1, text }));
}

/** Stands for the last day of the month among the numbered days. */
export const LAST_DAY = 32;

export const MINUTES = numbers(0, 59, 2);
export const HOURS = numbers(0, 23, 2);
export const DAYS = [...numbers(1, 31, 1), { value: LAST_DAY, text: "Last day", span: 4 }];
export const MONTHS = named("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec");

/** Monday is shown first, though Sunday is 0. */
export const WEEKDAYS = named("Mon Tue Wed Thu Fri Sat Sun").map((cell) => ({
  ...cell,
  value: cell.value % 7,
}));

/** A weekday's position in the month and the weekday, as one value. Position 0 is every week. */
export function packWeekday(position: number, weekday: number): number {
  return position * 7 + weekday;
}

export function unpackWeekday(value: number): [position: number, weekday: number] {
  return [Math.floor(value / 7), value % 7];
}

/** A column for each weekday: its name, then its positions in the month. */
export const WEEKDAY_POSITIONS: Cell<number>[] = [
  ...WEEKDAYS,
  ...["1st", "2nd", "3rd", "4th", "5th", "Last"].flatMap((text, index) =>
    WEEKDAYS.map(({ value, text: weekday }) => ({
      value: packWeekday(index + 1, value),
      text,
      name: `${text} ${weekday}`,
    })),
  ),
];
