import { useState, type ReactElement } from "react";
import { useCheck } from "../../api/useCheck";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { CodeArea } from "../../components/Form";
import styles from "./ImportDialog.module.css";
import { Warnings } from "./ImportVerdict";

type Props = { onConverted: (workspace: string) => void; onClose: () => void };

export function CrontabDialog({ onConverted, onClose }: Props): ReactElement {
  const [text, setText] = useState("");
  const { answer, error, current } = useCheck("from_crontab", { text });
  const [asked, setAsked] = useState(false);
  // The refusal of the empty text must not show while the first paste is being read.
  if (current && asked !== (text.trim() !== "")) setAsked(!asked);
  const converted = error ? null : answer;
  return (
    <Dialog
      title="Import a crontab"
      description={
        <>
          Paste what <code>crontab -l</code> prints. Each job becomes a paused automation, and your
          crontab stays as it is.
        </>
      }
      error={asked ? error : null}
      onSubmit={() => converted && onConverted(converted.workspace)}
      onClose={onClose}
      buttons={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={!current || !converted}>
            Continue
          </Button>
        </>
      }
    >
      <CodeArea
        aria-label="Crontab"
        rows={9}
        wrap="off"
        placeholder={"# Nightly backup\n30 2 * * * /usr/local/bin/backup"}
        value={text}
        data-autofocus
        onChange={setText}
      />
      <div className={styles.verdict} aria-live="polite">
        <Warnings warnings={converted?.warnings ?? []} />
      </div>
    </Dialog>
  );
}
