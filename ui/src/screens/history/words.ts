import type { LineCounts, StartedBy } from "../../api/generated";
import { counted, formatNumber } from "../../lib/text";

export const STARTED_BY: Record<StartedBy, string> = {
  trigger: "Automatically",
  manual: "By hand",
  rerun: "As a rerun",
};

/** The one thing worth knowing about a set of lines: failures, else progress, else their number. */
export function summarizeLines({ total, succeeded, failed }: LineCounts): string {
  const lines = counted(total, "line");
  if (failed > 0) return `${formatNumber(failed)} of ${lines} failed`;
  return succeeded < total ? `${formatNumber(succeeded)} of ${lines}` : lines;
}
