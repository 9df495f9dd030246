import { ChevronRight } from "lucide-react";
import { useState, type ReactElement, type ReactNode } from "react";
import { Stack } from "./Form";
import styles from "./Section.module.css";

type Props = { title: string; children: ReactNode };

/** A part of a form, under its heading. */
export function Section({ title, children }: Props): ReactElement {
  return (
    <section className={styles.section}>
      <h3>{title}</h3>
      <Stack>{children}</Stack>
    </section>
  );
}

type FoldProps = Props & { startsOpen?: boolean; hasMistake: boolean };

/** A section that is folded away. It opens by itself to show a mistake. */
export function Fold({ title, startsOpen = false, hasMistake, children }: FoldProps): ReactElement {
  const [open, setOpen] = useState(startsOpen);
  if (!open && hasMistake) setOpen(true);
  return (
    <section className={styles.section}>
      <h3>
        <button type="button" aria-expanded={open} onClick={() => setOpen(!open)}>
          {title}
          <ChevronRight />
        </button>
      </h3>
      {open && <Stack>{children}</Stack>}
    </section>
  );
}
