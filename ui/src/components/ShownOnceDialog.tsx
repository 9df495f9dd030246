import type { ReactElement } from "react";
import { Button } from "./Button";
import { CodeBlock } from "./CodeBlock";
import { CopyButton } from "./CopyButton";
import { Dialog } from "./Dialog";

type Props = {
  title: string;
  label: string;
  secret: string;
  onClose: () => void;
  /** What to do with it. */
  children: string;
};

/** A secret that has just been made, and cannot be asked for again. */
export function ShownOnceDialog({ title, label, secret, onClose, children }: Props): ReactElement {
  return (
    <Dialog
      title={title}
      description={`It is shown only this once. ${children}`}
      onSubmit={onClose}
      onClose={onClose}
      buttons={
        <>
          <CopyButton text={secret} />
          <Button type="submit" variant="primary">
            Done
          </Button>
        </>
      }
    >
      <CodeBlock label={label}>{secret}</CodeBlock>
    </Dialog>
  );
}
