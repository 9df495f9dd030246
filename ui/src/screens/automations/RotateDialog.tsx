import type { ReactElement } from "react";
import { useAction } from "../../api/hooks";
import { ConfirmDialog } from "../../components/ConfirmDialog";
import { ShownOnceDialog } from "../../components/ShownOnceDialog";

type Props = { name: string; onClose: () => void };

export function RotateDialog({ name, onClose }: Props): ReactElement {
  const rotate = useAction("rotate");
  if (rotate.isSuccess) {
    return (
      <ShownOnceDialog
        title="Copy the new signing secret"
        label="Signing secret"
        secret={rotate.data}
        onClose={onClose}
      >
        Give it to whoever receives this automation’s webhooks.
      </ShownOnceDialog>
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
