import {
  CalendarX,
  CircleCheck,
  CircleDashed,
  CircleSlash,
  CircleStop,
  CircleX,
  Clock,
  LoaderCircle,
  type LucideIcon,
} from "lucide-react";
import type { ReactElement } from "react";
import type { RunStatus } from "../api/generated";
import type { Tone } from "../design/tone";
import { classes } from "../lib/classes";
import { Badge } from "./Badge";
import styles from "./Status.module.css";

/** How the status of a run or a step looks, everywhere. */
export const STATUSES: Record<RunStatus, { label: string; tone: Tone; icon: LucideIcon }> = {
  queued: { label: "Queued", tone: "neutral", icon: CircleDashed },
  running: { label: "Running", tone: "accent", icon: LoaderCircle },
  waiting: { label: "Waiting", tone: "accent", icon: Clock },
  succeeded: { label: "Succeeded", tone: "success", icon: CircleCheck },
  failed: { label: "Failed", tone: "danger", icon: CircleX },
  halted: { label: "Halted", tone: "warning", icon: CircleStop },
  skipped: { label: "Skipped", tone: "neutral", icon: CircleSlash },
  missed: { label: "Missed", tone: "warning", icon: CalendarX },
};

type Props = { status: RunStatus };

function Glyph({ status }: Props): ReactElement {
  const Icon = STATUSES[status].icon;
  return <Icon className={classes(status === "running" && "spin")} />;
}

export function StatusIcon({ status }: Props): ReactElement {
  const { label, tone } = STATUSES[status];
  return (
    <span className={styles.icon} data-tone={tone} role="img" aria-label={label} title={label}>
      <Glyph status={status} />
    </span>
  );
}

export function StatusBadge({ status }: Props): ReactElement {
  const { label, tone } = STATUSES[status];
  return (
    <Badge tone={tone}>
      <Glyph status={status} />
      {label}
    </Badge>
  );
}
