import { CircleHelp } from "lucide-react";
import type { ReactElement } from "react";
import { STATUSES } from "../../../components/Status";
import type { Tone } from "../../../design/tone";
import type { Outcome } from "../sample/useDryRun";
import styles from "./Card.module.css";

const MOST_CHARACTERS = 240;

type StripProps = {
  look: { label: string; tone: Tone; icon: typeof CircleHelp };
  lines: (string | null | false | undefined)[];
};

/** The foot of a card, with real values on it. */
export function Strip({ look: { label, tone, icon: Icon }, lines }: StripProps): ReactElement {
  const shown = lines.filter((line) => typeof line === "string");
  return (
    <span className={styles.strip} data-tone={tone}>
      <Icon role="img" aria-hidden={false} aria-label={label} />
      <span>
        {shown.length === 0 && <code>{label}</code>}
        {shown.map((line, index) => (
          <code key={index}>{line.slice(0, MOST_CHARACTERS)}</code>
        ))}
      </span>
    </span>
  );
}

export function DryLine({ outcome }: { outcome: Outcome }): ReactElement {
  const { status, is_unknown, path, detail, result, error, times } = outcome;
  const look = is_unknown
    ? ({ label: "Known only in a real run", tone: "neutral", icon: CircleHelp } as const)
    : STATUSES[status];
  const lines = [
    path,
    detail,
    error ?? (path === null && result),
    times > 1 && `${times} times in all`,
  ];
  return <Strip look={look} lines={lines} />;
}
