import { PencilLine, Trash2 } from "lucide-react";
import { useState, type ReactElement } from "react";
import { useAction } from "../../api/hooks";
import { useNavigate } from "../../app/route";
import { Badge } from "../../components/Badge";
import { Button } from "../../components/Button";
import { ConfirmDialog } from "../../components/ConfirmDialog";
import { Switch } from "../../components/Switch";
import { Time } from "../../components/Time";
import styles from "./AutomationRow.module.css";
import type { DraftSummary } from "./drafts";
import { RowTitle } from "./RowTitle";

/** An automation that has never been saved. */
export function DraftRow({ draft }: { draft: DraftSummary }): ReactElement {
  const { key, name, steps, edited } = draft;
  const navigate = useNavigate();
  const [asking, setAsking] = useState(false);
  const discard = useAction("keep_draft", { onSuccess: () => setAsking(false) });
  const open = (): void => navigate({ screen: "builder", automation: null, draft: key });
  return (
    <li className={styles.row}>
      <Switch label={name} on={false} disabled onChange={open} />
      <RowTitle
        name={name}
        badges={<Badge tone="accent">Draft</Badge>}
        caption={`${steps} · Save it to switch it on`}
        onOpen={open}
      />
      <div className={styles.activity}>
        <p className="caption">
          Edited <Time at={edited} format="relative" />
        </p>
      </div>
      <div className={styles.buttons}>
        <Button icon={PencilLine} aria-label={`Continue ${name}`} onClick={open}>
          Continue
        </Button>
        <Button
          variant="ghost"
          icon={Trash2}
          aria-label={`Discard ${name}`}
          title="Discard"
          onClick={() => setAsking(true)}
        />
      </div>
      {asking && (
        <ConfirmDialog
          title={`Discard “${name}”?`}
          verb="Discard draft"
          busy={discard.isPending}
          error={discard.error}
          onConfirm={() => discard.mutate({ key, draft: null })}
          onClose={() => setAsking(false)}
        >
          It has never been saved, so it cannot be brought back.
        </ConfirmDialog>
      )}
    </li>
  );
}
