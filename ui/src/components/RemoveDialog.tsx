import type { ReactElement, ReactNode } from "react";
import { useAction } from "../api/hooks";
import { Button } from "./Button";
import { ConfirmDialog } from "./ConfirmDialog";
import { Dialog } from "./Dialog";
import { toastSuccess } from "./toasts";

type Props = {
  method: "remove" | "remove_location" | "remove_secret" | "remove_key" | "remove_script";
  name: string;
  usedBy?: string[];
  onClose: () => void;
  /** What removing it means. */
  children: ReactNode;
};

/** Asks before removing something that has a name, or says what still needs it. */
export function RemoveDialog(props: Props): ReactElement {
  const { method, name, usedBy = [], onClose, children } = props;
  const remove = useAction(method, {
    onSuccess: () => {
      toastSuccess(`Removed “${name}”.`);
      onClose();
    },
  });
  if (usedBy.length > 0) {
    const users = new Intl.ListFormat("en").format(usedBy.map((user) => `“${user}”`));
    return (
      <Dialog
        title={`“${name}” is in use`}
        description={`It can be removed once it is no longer used by ${users}.`}
        buttons={<Button type="submit">Close</Button>}
        onSubmit={onClose}
        onClose={onClose}
      />
    );
  }
  return (
    <ConfirmDialog
      title={`Remove “${name}”?`}
      verb="Remove"
      busy={remove.isPending}
      error={remove.error}
      onConfirm={() => remove.mutate({ name })}
      onClose={onClose}
    >
      {children}
    </ConfirmDialog>
  );
}
