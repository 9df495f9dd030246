import { keepPreviousData, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { call } from "../../api/call";
import type { Planned } from "../../api/generated";
import { useLive } from "../../api/hooks";
import { useClock } from "../../lib/useClock";
import { midnightsOf, type Span } from "./period";

export type Day = { date: Date; plans: Planned[]; when: "past" | "today" | "coming" };

/** An answer carries its span, since it stays on screen while the next one is on its way. */
type Period = { span: Span; days: Day[] };

const MINUTE = 60_000;

/** What is planned. It is asked again when an automation changes and each minute, not for each run. */
export function usePlans(span: Span, page: number): UseQueryResult<Period> {
  const minute = useClock((now) => String(Math.floor(now / MINUTE)));
  const automations = useLive("list_automations", {}).data;
  const schedules = automations?.map(({ name, state, trigger }) => [name, state, trigger]);
  return useQuery({
    queryKey: ["list_calendar", span, page, minute, schedules],
    queryFn: () => load(span, page),
    placeholderData: keepPreviousData,
  });
}

async function load(span: Span, page: number): Promise<Period> {
  const now = new Date();
  const midnights = midnightsOf(span, page, now);
  const plans = await call("list_calendar", { days: midnights.map((day) => day.toISOString()) });
  const days = midnights.slice(0, -1).map((date, index): Day => {
    const other = date < now ? "past" : "coming";
    const when = date.toDateString() === now.toDateString() ? "today" : other;
    return { date, plans: plans[index] ?? [], when };
  });
  return { span, days };
}
