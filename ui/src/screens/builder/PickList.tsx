import type { LucideIcon } from "lucide-react";
import { useEffect, useRef, type ReactElement, type ReactNode } from "react";
import styles from "./PickList.module.css";

type FrameProps = { bar: ReactNode; place?: string; children: ReactNode };

/** A list of files or folders, under a bar that says where they are. */
export function PickFrame({ bar, place, children }: FrameProps): ReactElement {
  const list = useRef<HTMLDivElement>(null);
  // The row that had the focus is gone once its folder opens.
  useEffect(() => list.current?.focus(), [place]);
  return (
    <div className={styles.frame}>
      <div className={styles.bar}>{bar}</div>
      <div ref={list} className={styles.list} role="group" aria-label="Choices" tabIndex={-1}>
        {children}
      </div>
    </div>
  );
}

type RowProps = { icon: LucideIcon; label: string; detail: ReactNode; onPick: () => void };

export function PickRow({ icon: Icon, label, detail, onPick }: RowProps): ReactElement {
  return (
    <button type="button" className={styles.row} onClick={onPick}>
      <Icon />
      <span className="truncate">{label}</span>
      <span className="caption">{detail}</span>
    </button>
  );
}
