import type { UseQueryResult } from "@tanstack/react-query";
import { useState } from "react";
import type { Run } from "../../api/generated";
import { useLive } from "../../api/hooks";
import { cursorFor, PAGE_SIZE, withPage } from "./paging";

/** The runs loaded so far (null before the first answer) and the query that keeps them fresh. */
export function useRuns(
  automation: string | null,
  firstVisible: number,
): { runs: Run[] | null; page: UseQueryResult<Run[]> } {
  const [loaded, setLoaded] = useState<{ runs: Run[]; latestPage: Run[] } | null>(null);
  const known = loaded?.runs ?? [];
  const before = cursorFor(known, firstVisible);
  const page = useLive("list_runs", { automation, before, limit: PAGE_SIZE });

  if (page.data && page.data !== loaded?.latestPage) {
    setLoaded({ runs: withPage(known, before, page.data), latestPage: page.data });
  }
  return { runs: loaded?.runs ?? null, page };
}
