import { CircleAlert, Info, TriangleAlert } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import styles from "./Callout.module.css";

const ICONS = { danger: CircleAlert, warning: TriangleAlert, neutral: Info };

type Props = {
  tone: keyof typeof ICONS;
  /** The button that mends it. */
  action?: ReactNode;
  role?: "alert";
  children: ReactNode;
};

export function Callout({ tone, action, role, children }: Props): ReactElement {
  const Icon = ICONS[tone];
  return (
    <div className={styles.callout} data-tone={tone} role={role}>
      <Icon />
      <p>{children}</p>
      {action}
    </div>
  );
}
