import { Play, RotateCw } from "lucide-react";
import type { ReactElement } from "react";
import type { AutomationSummary } from "../../api/generated";
import { useAction } from "../../api/hooks";
import { Badge } from "../../components/Badge";
import { Button } from "../../components/Button";
import { Callout } from "../../components/Callout";
import { Switch } from "../../components/Switch";
import { toastFailure } from "../../components/toasts";
import { usePoll } from "./actions";
import { problemOf } from "./arrange";
import styles from "./AutomationRow.module.css";
import { RowMenu } from "./RowMenu";
import { RunNowButton } from "./RunNowButton";
import { RunTicks } from "./RunTicks";
import { Timing } from "./Timing";

export function AutomationRow({ automation }: { automation: AutomationSummary }): ReactElement {
  const { name, description, tags, state, trigger, recent } = automation;
  const pause = useAction("pause", { onError: toastFailure });
  const resume = useAction("resume", { onError: toastFailure });
  const poll = usePoll();
  const check = (): void => poll.mutate({ name });
  const problem = problemOf(automation);

  const remedy =
    state === "auto_paused" ? (
      <Button icon={Play} busy={resume.isPending} onClick={() => resume.mutate({ name })}>
        Resume
      </Button>
    ) : (
      <Button icon={RotateCw} busy={poll.isPending} onClick={check}>
        Check again
      </Button>
    );

  return (
    <li className={styles.row}>
      <Switch
        label={name}
        on={state === "active"}
        disabled={state === "finished"}
        onChange={(on) => (on ? resume : pause).mutate({ name })}
      />
      <div className={styles.identity}>
        <div className={styles.title}>
          <h2 className="truncate" title={description || name}>
            {name}
          </h2>
          {tags.map((tag) => (
            <Badge key={tag}>{tag}</Badge>
          ))}
        </div>
        <p className="caption">{trigger}</p>
      </div>
      <div className={styles.activity}>
        <RunTicks name={name} recent={recent} />
        <Timing automation={automation} checking={poll.isPending} />
      </div>
      <div className={styles.buttons}>
        <RunNowButton automation={automation} />
        <RowMenu automation={automation} onCheck={check} />
      </div>
      {problem !== null && (
        <div className={styles.problem}>
          <Callout tone="warning" action={remedy}>
            {problem}
          </Callout>
        </div>
      )}
    </li>
  );
}
