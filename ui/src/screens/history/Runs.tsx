import { History, SearchX } from "lucide-react";
import { useEffect, useEffectEvent, useState, type ReactElement, type ReactNode } from "react";
import { Button } from "../../components/Button";
import { Callout } from "../../components/Callout";
import { Notice, Pending } from "../../components/States";
import { useClock } from "../../lib/useClock";
import { FilterBar } from "./FilterBar";
import { daysAfter, isFiltered, NO_FILTERS, toRunFilter } from "./filters";
import { RunChart } from "./RunChart";
import { RunList } from "./RunList";
import { RunPane } from "./RunPane";
import styles from "./Runs.module.css";
import { useRuns } from "./useRuns";

type Props = {
  /** Null for the runs of all. */
  automation: string | null;
  /** Null opens the newest. */
  run: number | null;
  onSelect: (id: number | null) => void;
  /** What to offer while there is no run at all. */
  whenEmpty?: ReactNode;
};

/** The filters, the chart, the list and the chosen run. */
export function Runs({ automation, run, onSelect, whenEmpty }: Props): ReactElement {
  const [filters, setFilters] = useState(NO_FILTERS);
  const today = Number(useClock((now) => String(daysAfter(now, 0))));
  const filter = toRunFilter(filters, today);
  const { loaded, isCurrent, page, scrollTo } = useRuns(automation, filter);
  const newest = loaded?.runs[0]?.id ?? null;

  // Open the newest run once, and stay on it while newer ones arrive.
  const openNewest = useEffectEvent(() => onSelect(newest));
  useEffect(() => {
    if (run === null && newest !== null) openNewest();
  }, [newest, run]);

  // A filter that hides the open run opens its own first match.
  const isHidden = useEffectEvent(
    () => isFiltered(filters) && !loaded?.runs.some(({ id }) => id === run),
  );
  useEffect(() => {
    if (isHidden()) openNewest();
  }, [loaded?.scope]);

  if (loaded === null) return <Pending query={page} what="the history" />;
  if (newest === null && isCurrent && !isFiltered(filters)) {
    return (
      <Notice icon={History} title="No runs yet" action={whenEmpty}>
        Each time {automation === null ? "an automation" : `“${automation}”`} runs, it appears here
        with every step that it took.
      </Notice>
    );
  }

  const clear = <Button onClick={() => setFilters(NO_FILTERS)}>Show all runs</Button>;
  const retry = <Button onClick={() => void page.refetch()}>Try again</Button>;
  return (
    <div className={styles.browser}>
      <FilterBar filters={filters} today={today} onChange={setFilters} />
      <div className={styles.panes}>
        <div className={styles.runs}>
          <RunChart
            automation={automation}
            filter={filter}
            today={today}
            chosen={filters.period}
            onChoose={(period) => setFilters({ ...filters, period })}
          />
          <RunList
            key={loaded.scope}
            runs={loaded.runs}
            selected={run}
            onSelect={onSelect}
            onScrollTo={scrollTo}
          />
          {page.error && (
            <Callout tone="danger" role="alert" action={retry}>
              {page.error.message}
            </Callout>
          )}
        </div>
        {run !== null && <RunPane key={run} id={run} onOpen={onSelect} />}
        {run === null && newest === null && (
          <Notice icon={SearchX} title="No run matches" action={clear}>
            Try another state, a longer time or less of the file’s name.
          </Notice>
        )}
      </div>
    </div>
  );
}
