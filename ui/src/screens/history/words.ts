import type { FileEvent, LineCounts, Run, StartedBy } from "../../api/generated";
import { counted, fileName, formatNumber } from "../../lib/text";

export const STARTED_BY: Record<StartedBy, string> = {
  trigger: "Automatically",
  manual: "By hand",
  rerun: "As a rerun",
};

/** What happened to a run's file. An arrival goes without saying. */
export const HAPPENED: Record<FileEvent, string | null> = {
  created: null,
  deleted: "Deleted",
  downloaded: "Downloaded",
  infected: "Infected",
};

/** What a run is about: its file, or else its mail. */
export function subjectOf({ file, particulars: { from, subject } }: Run): string | null {
  if (file !== null) return fileName(file);
  if (subject) return subject;
  return from ? "Mail with no subject" : null;
}

/** The one thing worth knowing about a set of lines: failures, else progress, else their number. */
export function summarizeLines({ total, succeeded, failed }: LineCounts): string {
  const lines = counted(total, "line");
  if (failed > 0) return `${formatNumber(failed)} of ${lines} failed`;
  return succeeded < total ? `${formatNumber(succeeded)} of ${lines}` : lines;
}
