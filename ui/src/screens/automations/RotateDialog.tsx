import type { ReactElement } from "react";
import { useAction } from "../../api/hooks";
import { Button } from "../../components/Button";
import { CodeBlock } from "../../components/CodeBlock";
import { ConfirmDialog } from "../../components/ConfirmDialog";
import { CopyButton } from "../../components/CopyButton";
import { Dialog } from "../../components/Dialog";

type Props = { name: string; onClose: () => void };

export function RotateDialog({ name, onClose }: Props): ReactElement {
  const rotate = useAction("rotate");
  if (rotate.isSuccess) {
    return (
      <Dialog
        title="Copy the new signing secret"
        description="It is shown only this once. Give it to whoever receives this automation’s webhooks."
        onSubmit={onClose}
        onClose={onClose}
        buttons={
          <>
            <CopyButton text={rotate.data} />
            <Button type="submit" variant="primary">
              Done
            </Button>
          </>
        }
      >
        <CodeBlock label="Signing secret">{rotate.data}</CodeBlock>
      </Dialog>
    );
  }
  return (
    <ConfirmDialog
      title={`Rotate the signing secret of “${name}”?`}
      verb="Rotate secret"
      busy={rotate.isPending}
      error={rotate.error}
      onConfirm={() => rotate.mutate({ name })}
      onClose={onClose}
    >
      Its webhooks will be signed with a new secret from now on. A receiver that checks signatures
      will refuse them until it has the new one.
    </ConfirmDialog>
  );
}
