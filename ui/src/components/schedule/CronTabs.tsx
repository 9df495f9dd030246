import { useId, useState, type KeyboardEvent, type ReactElement } from "react";
import type { CronGrids } from "../../api/generated";
import { Button } from "../Button";
import styles from "./CronTabs.module.css";
import { PARTS, summarize, type Part } from "./parts";
import { ToggleGrid } from "./ToggleGrid";

const TABS: Part[] = Object.values(PARTS);

type Props = { grids: CronGrids; onChange: (grids: CronGrids) => void };

/** The five grids, one at a time, under tabs that show what each holds. */
export function CronTabs({ grids, onChange }: Props): ReactElement {
  const id = useId();
  const [open, setOpen] = useState<Part>(PARTS.minute);
  const choose = (chosen: number[]): void => onChange(open.write(grids, chosen));

  function move(event: KeyboardEvent<HTMLElement>): void {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step === undefined) return;
    const target = (TABS.indexOf(open) + step + TABS.length) % TABS.length;
    event.currentTarget.querySelectorAll("button")[target]?.focus();
  }

  return (
    <div className={styles.frame}>
      <div
        className={styles.tabs}
        role="tablist"
        aria-label="Parts of the schedule"
        onKeyDown={move}
      >
        {TABS.map((part) => (
          <button
            key={part.label}
            type="button"
            role="tab"
            aria-selected={part === open}
            aria-controls={id}
            tabIndex={part === open ? 0 : -1}
            onFocus={() => setOpen(part)}
            onClick={() => setOpen(part)}
          >
            {part.label}
            <span className="truncate" data-set={part.read(grids).length > 0}>
              {summarize(part, grids)}
            </span>
          </button>
        ))}
      </div>
      <div id={id} className={styles.panel} role="tabpanel" aria-label={open.label}>
        <ToggleGrid
          key={open.label}
          label={open.label}
          cells={open.cells}
          columns={open.columns}
          chosen={open.read(grids)}
          onChange={choose}
        />
        <div className={styles.footer}>
          <span className="caption">{open.hint}</span>
          <Button variant="ghost" onClick={() => choose([])}>
            {open.every}
          </Button>
        </div>
      </div>
    </div>
  );
}
