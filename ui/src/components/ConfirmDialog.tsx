import type { ReactElement, ReactNode } from "react";
import { Button } from "./Button";
import { Dialog } from "./Dialog";

type Props = {
  title: string;
  verb: string;
  busy: boolean;
  error: Error | null;
  onConfirm: () => void;
  onClose: () => void;
  children: ReactNode;
};

/** Asks before something that cannot be undone. Focus starts on Cancel. */
export function ConfirmDialog(props: Props): ReactElement {
  const { title, verb, busy, error, onConfirm, onClose, children } = props;
  return (
    <Dialog
      title={title}
      description={children}
      error={error}
      onSubmit={onConfirm}
      onClose={onClose}
      buttons={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="danger" busy={busy}>
            {verb}
          </Button>
        </>
      }
    />
  );
}
