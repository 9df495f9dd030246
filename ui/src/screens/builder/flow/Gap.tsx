import { Plus } from "lucide-react";
import { memo, type ReactElement } from "react";
import type { Slot } from "../draft/tree";
import styles from "./Flow.module.css";

type Props = Slot & {
  /** Makes it a box with these words, for the end of a list. */
  invitation?: string;
  label: string;
  onAdd: (slot: Slot) => void;
};

/** A place to drop or add a step. */
export const Gap = memo(function Gap({ invitation, label, onAdd, ...slot }: Props): ReactElement {
  return (
    <div className={invitation ? styles.opening : styles.gap} data-slot={JSON.stringify(slot)}>
      <button
        type="button"
        aria-label={invitation ? `${invitation}: ${label}` : `Add a step: ${label}`}
        tabIndex={-1}
        data-opening={invitation && true}
        onClick={() => onAdd(slot)}
      >
        <Plus />
        {invitation}
      </button>
    </div>
  );
});
