import type { UseQueryResult } from "@tanstack/react-query";
import { useState } from "react";
import type { Run, RunFilter } from "../../api/generated";
import { useLive } from "../../api/hooks";
import { cursorFor, PAGE_SIZE, withPage } from "./paging";

/** `scope` stands for the automation and the filter that the runs were loaded for. */
type Loaded = { scope: string; runs: Run[]; latestPage: Run[] };

type Runs = {
  /** Null before the first answer. The runs of the last filter stay until the next one's arrive. */
  loaded: Loaded | null;
  isCurrent: boolean;
  page: UseQueryResult<Run[]>;
  /** Takes the index of the first visible row. */
  scrollTo: (index: number) => void;
};

/** The runs loaded so far, and the query that keeps them fresh. */
export function useRuns(automation: string | null, filter: RunFilter): Runs {
  const scope = JSON.stringify([automation, filter]);
  const [loaded, setLoaded] = useState<Loaded | null>(null);
  const [cursor, setCursor] = useState<number | null>(null);
  const isCurrent = loaded?.scope === scope;
  const known = isCurrent ? loaded.runs : [];
  const before = isCurrent ? cursor : null;
  const page = useLive("list_runs", { automation, filter, before, limit: PAGE_SIZE });

  if (page.data && page.data !== loaded?.latestPage) {
    setLoaded({ scope, runs: withPage(known, before, page.data), latestPage: page.data });
    setCursor(before);
  }
  return { loaded, isCurrent, page, scrollTo: (index) => setCursor(cursorFor(known, index)) };
}
