import { useCheck, type Check } from "../../api/useCheck";
import { useClock } from "../../lib/useClock";

const COUNT = 5;

/** Changes every minute, so that runs which have passed leave the list. */
function useMinute(): string {
  return useClock((now) => String(Math.floor(now / 60_000)));
}

export function useCronPreview(expression: string, zone: string | null): Check<"preview_cron"> {
  return useCheck("preview_cron", { expression, zone, after: null, count: COUNT }, useMinute());
}

export function useSchedulePreview(
  trigger: object,
  zone: string | null,
): Check<"preview_schedule"> {
  return useCheck("preview_schedule", { trigger, zone, count: COUNT }, useMinute());
}
