import { useVirtualizer } from "@tanstack/react-virtual";
import { useEffect, useEffectEvent, useRef, type KeyboardEvent, type ReactElement } from "react";
import type { Run } from "../../api/generated";
import styles from "./RunList.module.css";
import { RunSummary } from "./RunSummary";

const ROW_HEIGHT = 56;

/** How many rows each key moves the selection. */
const MOVES: Partial<Record<string, number>> = {
  ArrowDown: 1,
  ArrowUp: -1,
  j: 1,
  k: -1,
  PageDown: 10,
  PageUp: -10,
  End: Infinity,
  Home: -Infinity,
};

type Props = {
  runs: Run[];
  selected: number | null;
  onSelect: (id: number) => void;
  /** Reports the index of the first visible row. */
  onScrollTo: (index: number) => void;
};

export function RunList({ runs, selected, onSelect, onScrollTo }: Props): ReactElement | null {
  const viewport = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: runs.length,
    getScrollElement: () => viewport.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
  });
  const rows = virtualizer.getVirtualItems();
  const selectedIndex = (): number => runs.findIndex(({ id }) => id === selected);
  const selectedIsRendered = rows.some(({ index }) => runs[index]?.id === selected);

  // Only a new selection scrolls the list: a new run must not.
  const reveal = useEffectEvent(() => {
    const index = selectedIndex();
    if (index >= 0) virtualizer.scrollToIndex(index);
  });
  useEffect(() => reveal(), [selected]);

  function moveSelection(event: KeyboardEvent): void {
    const move = MOVES[event.key];
    if (move === undefined) return;
    event.preventDefault();
    const run = runs[Math.max(0, Math.min(selectedIndex() + move, runs.length - 1))];
    if (run) onSelect(run.id);
  }

  if (runs.length === 0) return null;
  return (
    <div
      ref={viewport}
      className={styles.list}
      role="listbox"
      aria-label="Runs, newest first"
      aria-activedescendant={selectedIsRendered ? `run-${String(selected)}` : undefined}
      tabIndex={0}
      onKeyDown={moveSelection}
      onScroll={(event) => onScrollTo(Math.floor(event.currentTarget.scrollTop / ROW_HEIGHT))}
    >
      <div className={styles.rows} style={{ height: virtualizer.getTotalSize() }}>
        {rows.map(({ index, start, size }) => {
          const run = runs[index];
          if (!run) return null;
          return (
            <div
              key={run.id}
              id={`run-${run.id}`}
              className={styles.row}
              style={{ top: start, height: size }}
              role="option"
              aria-selected={run.id === selected}
              aria-posinset={index + 1}
              aria-setsize={-1}
              onClick={() => onSelect(run.id)}
            >
              <RunSummary run={run} />
            </div>
          );
        })}
      </div>
    </div>
  );
}
