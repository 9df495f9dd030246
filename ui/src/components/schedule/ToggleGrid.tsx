import { useState, type KeyboardEvent, type ReactElement } from "react";
import styles from "./ToggleGrid.module.css";

export type Cell<Value> = {
  value: Value;
  text: string;
  /** Its name, when `text` means something only under the top of its column. */
  name?: string;
  /** How many columns it takes. Only the last cell may be wide. */
  span?: number;
};

type Props<Value> = {
  label: string;
  cells: Cell<Value>[];
  columns: number;
  chosen: Value[];
  onChange: (chosen: Value[]) => void;
};

/** Several values out of many. It is one tab stop: arrows move, and Space or Enter toggles. */
export function ToggleGrid<Value extends string | number>(props: Props<Value>): ReactElement {
  const { label, cells, columns, chosen, onChange } = props;
  const [stop, setStop] = useState(0);

  function toggle(toggled: Value): void {
    const values = cells.map(({ value }) => value);
    onChange(values.filter((value) => chosen.includes(value) !== (value === toggled)));
  }

  function move(event: KeyboardEvent<HTMLElement>): void {
    const targets: Partial<Record<string, number>> = {
      ArrowLeft: stop - 1,
      ArrowRight: stop + 1,
      ArrowUp: stop - columns,
      ArrowDown: stop + columns,
      Home: 0,
      End: cells.length - 1,
    };
    const target = targets[event.key];
    if (target === undefined) return;
    event.preventDefault();
    event.currentTarget.querySelectorAll("button")[target]?.focus();
  }

  return (
    <div
      className={styles.grid}
      style={{ gridTemplateColumns: `repeat(${columns}, minmax(0, 1fr))` }}
      role="toolbar"
      aria-label={label}
      onKeyDown={move}
    >
      {cells.map(({ value, text, name, span = 1 }, index) => (
        <button
          key={value}
          type="button"
          style={{ gridColumn: `span ${span}` }}
          tabIndex={index === stop ? 0 : -1}
          aria-label={name}
          data-minor={name !== undefined}
          aria-pressed={chosen.includes(value)}
          onFocus={() => setStop(index)}
          onClick={() => toggle(value)}
        >
          {text}
        </button>
      ))}
    </div>
  );
}
