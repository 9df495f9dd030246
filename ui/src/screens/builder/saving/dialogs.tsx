import type { ReactElement } from "react";
import type { Existing } from "../../../api/generated";
import { Button } from "../../../components/Button";
import { Dialog } from "../../../components/Dialog";
import { ShownOnceDialog } from "../../../components/ShownOnceDialog";
import { counted } from "../../../lib/text";

type ExistingProps = {
  files: number | null;
  folder: string;
  busy: boolean;
  onAnswer: (existing: Existing) => void;
  onClose: () => void;
};

export function ExistingDialog({
  files,
  folder,
  busy,
  onAnswer,
  onClose,
}: ExistingProps): ReactElement {
  const there =
    files === null ? "Files may be" : `${counted(files, "file")} ${files === 1 ? "is" : "are"}`;
  return (
    <Dialog
      title={`${there} already in ${folder}`}
      description={
        (files === null ? "The folder could not be listed just now. " : "") +
        "Should what is there be processed too? If not, you can still process any file from the Files tab."
      }
      onSubmit={() => onAnswer("ignore")}
      onClose={onClose}
      buttons={
        <>
          <Button variant="ghost" onClick={onClose}>
            Cancel
          </Button>
          <Button disabled={busy} onClick={() => onAnswer("process")}>
            Process existing files
          </Button>
          <Button type="submit" variant="primary" busy={busy} data-autofocus>
            Only new files
          </Button>
        </>
      }
    />
  );
}

export function SecretDialog({
  secret,
  onClose,
}: {
  secret: string;
  onClose: () => void;
}): ReactElement {
  return (
    <ShownOnceDialog
      title="Saved. Copy its signing secret"
      label="Signing secret"
      {...{ secret, onClose }}
    >
      A receiver can use it to check that a webhook came from you.
    </ShownOnceDialog>
  );
}
