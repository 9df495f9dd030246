import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ComponentProps, ReactElement } from "react";
import { classes } from "../lib/classes";
import styles from "./Button.module.css";

type Props = Omit<ComponentProps<"button">, "className"> & {
  variant?: "primary" | "secondary" | "ghost" | "danger";
  large?: boolean;
  icon?: LucideIcon;
  /** Shows a spinner and ignores clicks. Unlike `disabled`, it keeps the keyboard focus. */
  busy?: boolean;
};

export function Button({
  variant = "secondary",
  large = false,
  icon: Icon,
  busy = false,
  onClick,
  children,
  ...rest
}: Props): ReactElement {
  return (
    <button
      type="button"
      className={classes(
        styles.button,
        styles[variant],
        large && styles.large,
        children === undefined && styles.square,
      )}
      aria-disabled={busy || undefined}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      {...rest}
    >
      {busy ? <LoaderCircle className="spin" /> : Icon && <Icon />}
      {children}
    </button>
  );
}
