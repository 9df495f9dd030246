import { FileUp } from "lucide-react";
import { useRef, useState, type ReactElement } from "react";
import { useAction, useLive } from "../../api/hooks";
import { useCheck } from "../../api/useCheck";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { Checkbox, CodeArea } from "../../components/Form";
import { toastSuccess } from "../../components/toasts";
import { formatSize } from "../../lib/text";
import { ImportCode } from "./ImportCode";
import styles from "./ImportDialog.module.css";
import { describeImport, ImportVerdict, replacesAny } from "./ImportVerdict";

/** Far above any real workspace, and low enough that a stray video cannot freeze the window. */
const LARGEST = 4_000_000;

type Props = {
  /** The workspace file that a crontab gave. */
  converted?: string;
  onClose: () => void;
};

export function ImportDialog({ converted, onClose }: Props): ReactElement {
  const [text, setText] = useState(converted ?? "");
  const [unreadable, setUnreadable] = useState<Error | null>(null);
  const [isOver, setIsOver] = useState(false);
  const [trusted, setTrusted] = useState(false);
  const ownScripts = useLive("list_scripts", {}).data?.map(({ name }) => name) ?? [];
  const picker = useRef<HTMLInputElement>(null);
  const check = useCheck("apply", { text, only_check: true });
  const apply = useAction("apply", {
    onSuccess: (outcome) => {
      if (outcome.errors.length > 0) return;
      toastSuccess(`Imported ${describeImport(outcome)}.`);
      onClose();
    },
  });
  // The workspace can change between the check and the import.
  const verdict = text.trim() === "" ? null : (apply.data ?? check.answer);
  const isSound = check.current && !check.error && verdict?.errors.length === 0;
  const code = isSound ? verdict.code : [];
  const isReady = isSound && (code.length === 0 || trusted);

  function edit(next: string): void {
    setText(next);
    setTrusted(false);
    setUnreadable(null);
    apply.reset();
  }

  function take(file: File | undefined): void {
    if (file) readText(file).then(edit, setUnreadable);
  }

  return (
    <Dialog
      title="Import automations"
      description={
        converted === undefined
          ? "Nothing changes until you import. An automation then starts at once, unless the file switches it off."
          : "Your jobs arrive paused. Take each out of the crontab as you switch it on, or it runs twice."
      }
      error={unreadable ?? apply.error ?? check.error}
      onSubmit={() => apply.mutate({ text, only_check: false })}
      onClose={onClose}
      buttons={
        <>
          {code.length > 0 && (
            <span className={styles.trust}>
              <Checkbox label="I trust this code to run here" checked={trusted} onChange={setTrusted} />
            </span>
          )}
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" busy={apply.isPending} disabled={!isReady}>
            {verdict && replacesAny(verdict, ownScripts) ? "Import and replace" : "Import"}
          </Button>
        </>
      }
    >
      <div
        className={styles.source}
        hidden={converted !== undefined}
        data-over={isOver}
        onDragOver={(event) => {
          event.preventDefault();
          setIsOver(true);
        }}
        onDragLeave={() => setIsOver(false)}
        onDrop={(event) => {
          setIsOver(false);
          if (event.dataTransfer.files.length === 0) return;
          event.preventDefault();
          take(event.dataTransfer.files[0]);
        }}
      >
        <div className={styles.drop}>
          <FileUp />
          <span>Drop a YAML file here, or paste it below</span>
          <Button onClick={() => picker.current?.click()}>Choose a file…</Button>
          <input
            ref={picker}
            type="file"
            accept=".yaml,.yml,.json"
            hidden
            onChange={({ target }) => {
              take(target.files?.[0]);
              // So that the same file can be chosen again once it is mended.
              target.value = "";
            }}
          />
        </div>
        <CodeArea
          aria-label="Workspace YAML"
          rows={verdict?.code.length ? 3 : 9}
          placeholder={"version: 1\nautomations:\n  - name: …"}
          value={text}
          data-autofocus
          onChange={edit}
        />
      </div>
      <div className={styles.verdict} aria-live="polite">
        {verdict && <ImportVerdict verdict={verdict} ownScripts={ownScripts} />}
      </div>
      {code.length > 0 && <ImportCode code={code} />}
    </Dialog>
  );
}

async function readText(file: File): Promise<string> {
  if (file.size <= LARGEST) return file.text();
  throw new Error(`“${file.name}” is ${formatSize(file.size)}, too large to be a workspace file.`);
}
