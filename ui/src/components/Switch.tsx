import { Root, Thumb } from "@radix-ui/react-switch";
import type { ReactElement } from "react";
import styles from "./Switch.module.css";

type Props = { label: string; on: boolean; disabled?: boolean; onChange: (on: boolean) => void };

export function Switch({ label, on, disabled, onChange }: Props): ReactElement {
  return (
    <Root
      className={styles.track}
      aria-label={label}
      title={on ? "On" : "Off"}
      checked={on}
      disabled={disabled}
      onCheckedChange={onChange}
    >
      <Thumb className={styles.thumb} />
    </Root>
  );
}
