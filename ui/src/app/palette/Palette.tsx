import { CornerDownLeft, Search } from "lucide-react";
import { useEffect, useId, useState, type KeyboardEvent, type ReactElement } from "react";
import type { AutomationSummary } from "../../api/generated";
import { useModal } from "../../components/useModal";
import styles from "./Palette.module.css";
import { search, type Command } from "./search";
import { useCommands } from "./useCommands";

const MOVES: Partial<Record<string, number>> = { ArrowDown: 1, ArrowUp: -1 };

type Props = { onRunNow: (automation: AutomationSummary) => void; onClose: () => void };

export function Palette({ onRunNow, onClose }: Props): ReactElement {
  const dialog = useModal();
  const id = useId();
  const [typed, setTyped] = useState("");
  const [position, setPosition] = useState(0);
  const shown = search(useCommands(onRunNow), typed);
  const active = Math.min(position, shown.length - 1);
  const activeId = active < 0 ? undefined : `${id}-${active}`;

  useEffect(() => {
    if (activeId) document.getElementById(activeId)?.scrollIntoView({ block: "nearest" });
  }, [activeId]);

  function perform(command: Command | undefined): void {
    if (!command) return;
    onClose();
    command.run();
  }

  function onKeyDown(event: KeyboardEvent): void {
    const move = MOVES[event.key];
    if (move && active >= 0) setPosition((active + move + shown.length) % shown.length);
    else if (event.key === "Enter" && !event.nativeEvent.isComposing) perform(shown[active]);
    else return;
    event.preventDefault();
  }

  return (
    <dialog
      ref={dialog}
      className={styles.palette}
      aria-label="Commands"
      onCancel={onClose}
      onClick={({ target, currentTarget }) => {
        // Only the backdrop is the dialog itself.
        if (target === currentTarget) onClose();
      }}
    >
      <div className={styles.search}>
        <Search />
        <input
          role="combobox"
          aria-label="Command"
          aria-expanded={active >= 0}
          aria-controls={id}
          aria-activedescendant={activeId}
          placeholder="Go to a screen, or open, run or pause an automation…"
          spellCheck={false}
          value={typed}
          onKeyDown={onKeyDown}
          onChange={({ target }) => {
            setTyped(target.value);
            setPosition(0);
          }}
        />
        <kbd aria-hidden>Esc</kbd>
      </div>
      <ul id={id} className={styles.list} role="listbox" aria-label="Commands" hidden={active < 0}>
        {shown.map((command, index) => (
          <li
            key={index}
            id={`${id}-${index}`}
            role="option"
            aria-selected={index === active}
            onPointerMove={() => setPosition(index)}
            onClick={() => perform(command)}
          >
            <command.icon />
            <span className="truncate">
              {command.verb && <span className="muted">{command.verb} </span>}
              {command.subject}
            </span>
            {index === active && <CornerDownLeft />}
          </li>
        ))}
      </ul>
      {active < 0 && (
        <p className={styles.none} role="status">
          No command matches “{typed.trim()}”.
        </p>
      )}
    </dialog>
  );
}
