import type { ReactElement } from "react";
import { useAction } from "../../api/hooks";
import { ConfirmDialog } from "../../components/ConfirmDialog";
import { toastSuccess } from "../../components/toasts";

type Props = { name: string; onClose: () => void };

export function RemoveDialog({ name, onClose }: Props): ReactElement {
  const remove = useAction("remove", {
    onSuccess: () => {
      toastSuccess(`Removed “${name}”.`);
      onClose();
    },
  });
  return (
    <ConfirmDialog
      title={`Remove “${name}”?`}
      verb="Remove"
      busy={remove.isPending}
      error={remove.error}
      onConfirm={() => remove.mutate({ name })}
      onClose={onClose}
    >
      This cannot be undone. Your files stay where they are. To stop it only for a while, switch it
      off instead.
    </ConfirmDialog>
  );
}
