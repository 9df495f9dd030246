export type Span = "week" | "month";

/** The viewer's midnight, `offset` days after that of `date`. Days are not all 24 hours long. */
function midnight(date: Date, offset: number): Date {
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() + offset);
}

/**
 * The midnights around each day shown, `page` spans from now. A week is seven days from today's
 * weekday. A month is five whole weeks from a Monday, so that no page is mostly past.
 */
export function midnightsOf(span: Span, page: number, today: Date): Date[] {
  const length = span === "week" ? 7 : 35;
  const sinceMonday = span === "week" ? 0 : (today.getDay() + 6) % 7;
  const first = page * length - sinceMonday;
  return Array.from({ length: length + 1 }, (_, day) => midnight(today, first + day));
}
