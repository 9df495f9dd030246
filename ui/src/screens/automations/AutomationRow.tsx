import { Play, RotateCw } from "lucide-react";
import { useState, type ReactElement } from "react";
import type { AutomationSummary } from "../../api/generated";
import { useAction } from "../../api/hooks";
import { historyOf, useNavigate } from "../../app/route";
import { Badge } from "../../components/Badge";
import { Button } from "../../components/Button";
import { Callout } from "../../components/Callout";
import { Message } from "../../components/Message";
import { Switch } from "../../components/Switch";
import { toastFailure } from "../../components/toasts";
import { ConnectionDialog } from "../locations/ConnectionDialog";
import { usePoll } from "./actions";
import { problemOf } from "./arrange";
import styles from "./AutomationRow.module.css";
import { ConnectionRemedy } from "./ConnectionRemedy";
import { RowMenu } from "./RowMenu";
import { RowTitle } from "./RowTitle";
import { RunNowButton } from "./RunNowButton";
import { RunTicks } from "./RunTicks";
import { Timing } from "./Timing";

type Props = { automation: AutomationSummary; isEdited: boolean };

export function AutomationRow({ automation, isEdited }: Props): ReactElement {
  const { name, description, tags, state, trigger, folder, recent } = automation;
  const navigate = useNavigate();
  const pause = useAction("pause", { onError: toastFailure });
  const resume = useAction("resume", { onError: toastFailure });
  const poll = usePoll();
  const recheck = useAction("poll");
  const check = (): void => poll.mutate({ name });
  const problem = problemOf(automation);
  // Held here, because mending the location takes the problem and its buttons away.
  const [testing, setTesting] = useState<string | null>(null);

  const remedy =
    state === "auto_paused" ? (
      <>
        <Button variant="ghost" onClick={() => navigate(historyOf(name))}>
          See what failed
        </Button>
        <Button icon={Play} busy={resume.isPending} onClick={() => resume.mutate({ name })}>
          Resume
        </Button>
      </>
    ) : (
      <>
        {folder !== null && <ConnectionRemedy key={problem} folder={folder} onOpen={setTesting} />}
        <Button icon={RotateCw} busy={poll.isPending} onClick={check}>
          Check again
        </Button>
      </>
    );
  const badges = (
    <>
      {isEdited && <Badge tone="accent">Unsaved changes</Badge>}
      {tags.map((tag) => (
        <Badge key={tag}>{tag}</Badge>
      ))}
    </>
  );

  return (
    <li className={styles.row}>
      <Switch
        label={name}
        on={state === "active"}
        disabled={state === "finished"}
        onChange={(on) => (on ? resume : pause).mutate({ name })}
      />
      <RowTitle
        name={name}
        hint={description}
        badges={badges}
        caption={trigger}
        onOpen={() => navigate({ screen: "builder", automation: name })}
      />
      <div className={styles.activity}>
        <RunTicks name={name} recent={recent} />
        <Timing automation={automation} checking={poll.isPending} />
      </div>
      <div className={styles.buttons}>
        <RunNowButton automation={automation} />
        <RowMenu automation={automation} isEdited={isEdited} onCheck={check} />
      </div>
      {problem !== null && (
        <div className={styles.problem}>
          <Callout tone="warning" action={remedy}>
            <Message text={problem} />
          </Callout>
        </div>
      )}
      {testing !== null && (
        <ConnectionDialog
          name={testing}
          onClose={() => {
            setTesting(null);
            // The problem shows again by itself if it is still there.
            recheck.mutate({ name });
          }}
        />
      )}
    </li>
  );
}
