import { CircleCheck, CircleX, Stethoscope, TriangleAlert, type LucideIcon } from "lucide-react";
import type { ReactElement } from "react";
import type { Finding, Level } from "../../api/generated";
import { useAction } from "../../api/hooks";
import { Badge } from "../../components/Badge";
import { Button } from "../../components/Button";
import { Message } from "../../components/Message";
import type { Tone } from "../../design/tone";
import { counted } from "../../lib/text";
import { Setting } from "./Setting";
import styles from "./Settings.module.css";

const LEVELS: Record<Level, { label: string; tone: Tone; icon: LucideIcon; rank: number }> = {
  error: { label: "Problem", tone: "danger", icon: CircleX, rank: 0 },
  warning: { label: "Warning", tone: "warning", icon: TriangleAlert, rank: 1 },
  info: { label: "Fine", tone: "success", icon: CircleCheck, rank: 2 },
};

export function Diagnosis(): ReactElement {
  const { data: findings, error, isPending, mutate } = useAction("diagnose");
  return (
    <div>
      <Setting
        label="Installation"
        help="Looks at the data folder, the secrets and the tray, and connects to every location. It changes nothing."
        error={error?.message}
        wide
      >
        <Button icon={Stethoscope} busy={isPending} onClick={() => mutate({})}>
          Check this installation
        </Button>
      </Setting>
      <div className={styles.state} aria-live="polite">
        {findings && <Findings findings={findings} />}
      </div>
    </div>
  );
}

function reveal(summary: HTMLElement | null): void {
  summary?.scrollIntoView({ block: "center" });
}

function Findings({ findings }: { findings: Finding[] }): ReactElement {
  const amiss = findings.filter(({ level }) => level !== "info").length;
  const sorted = findings.toSorted((a, b) => LEVELS[a.level].rank - LEVELS[b.level].rank);
  return (
    <>
      <p ref={reveal}>{amiss === 0 ? "All is well." : `${counted(amiss, "thing")} to look at.`}</p>
      <ul className={styles.findings} aria-label="Findings">
        {sorted.map(({ subject, level, text, advice }, index) => {
          const { label, tone, icon: Icon } = LEVELS[level];
          return (
            <li key={index}>
              <Badge tone={tone}>
                <Icon />
                {label}
              </Badge>
              <div>
                <h4>{subject}</h4>
                <Message text={text} />
                {advice !== null && (
                  <p className="caption">
                    <Message text={advice} />
                  </p>
                )}
              </div>
            </li>
          );
        })}
      </ul>
    </>
  );
}
