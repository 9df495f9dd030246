import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { call } from "../../../api/call";
import type { DryReport, DryStep, Sample } from "../../../api/generated";
import { allSteps, KEY, type Draft } from "../draft/tree";
import { folderOf, type Sampling } from "./useSample";

/** What a step would do the last time, or the first that it fails, and how often it would run. */
export type Outcome = DryStep & { times: number };

export type DryRun = {
  start: () => void;
  clear: () => void;
  running: boolean;
  report?: DryReport;
  /** Why it could not be tried at all. */
  refusal?: string;
  /** The draft has changed since. */
  stale: boolean;
  /** By card. Null for a step that would not be reached. */
  outcomes: Map<string, Outcome | null>;
};

type Tried = Pick<DryRun, "report" | "refusal"> & { draft: Draft };

function needsFile({ trigger: { type, allow_no_files } }: Draft): boolean {
  return type !== "schedule" && type !== "manual" && allow_no_files !== true;
}

/** A dry run of the sample's current line. It follows the line, but not each edit: it fetches the file. */
export function useDryRun(draft: Draft, { file, serial, line, setChoosing }: Sampling): DryRun {
  const lacksFile = file === null && needsFile(draft);
  const [asked, setAsked] = useState<number | null>(null);
  const { data, isFetching } = useQuery({
    queryKey: ["dry_run", asked, serial, line],
    queryFn: async (): Promise<Tried> => {
      const params = { automation: draft, file, params: {}, first_line: line, lines: 1 };
      try {
        return { draft, report: await call("dry_run", params) };
      } catch (error) {
        return { draft, refusal: (error as Error).message };
      }
    },
    enabled: asked !== null && !lacksFile,
    placeholderData: keepPreviousData,
    // Sharing would copy the draft without its steps' keys.
    structuralSharing: false,
  });
  const tried = asked === null ? undefined : data;

  const outcomes = useMemo(() => {
    const found = new Map<string, Outcome | null>();
    if (!tried?.report) return found;
    const keys = new Map(allSteps(tried.draft).map(({ step }) => [step.id, step[KEY]]));
    for (const key of keys.values()) found.set(key, null);
    for (const step of [...(tried.report.passes[0]?.steps ?? []), ...tried.report.on_error]) {
      const key = keys.get(step.id) ?? "";
      const earlier = found.get(key);
      const shown = earlier?.status === "failed" ? earlier : step;
      found.set(key, { ...shown, times: (earlier?.times ?? 0) + 1 });
    }
    return found;
  }, [tried]);

  return {
    start: () => {
      setAsked(performance.now());
      if (lacksFile && folderOf(draft) !== "") setChoosing(true);
    },
    clear: () => setAsked(null),
    running: isFetching,
    report: tried?.report,
    refusal: tried?.refusal,
    stale: tried !== undefined && tried.draft !== draft,
    outcomes,
  };
}

/** What a step's templates are tried on: what the dry run showed it, else the sample's line. */
export function sampleFor(line: Sample, outcome?: Outcome | null): Sample {
  return outcome ? { ...outcome.sample, data: outcome.sample.data ?? line.data } : line;
}
