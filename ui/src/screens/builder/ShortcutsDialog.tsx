import { Fragment, type ReactElement } from "react";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import styles from "./Builder.module.css";

const SHORTCUTS = {
  "Go from card to card": "↑ ↓",
  "Edit the card, and come back": "Enter Esc",
  "Add a step below": "A",
  "Move the step, also into branches and out": "Alt+↑ Alt+↓",
  "Copy, cut, paste": "Ctrl+C Ctrl+X Ctrl+V",
  Duplicate: "Ctrl+D",
  Delete: "Del",
  "Undo, redo": "Ctrl+Z Ctrl+Shift+Z",
  "Search the steps": "/",
  "Dry run": "Ctrl+Enter",
  Save: "Ctrl+S",
};

export function ShortcutsDialog({ onClose }: { onClose: () => void }): ReactElement {
  return (
    <Dialog
      title="Keyboard shortcuts"
      description="All that the pointer does in the flow, keys do too."
      buttons={<Button type="submit">Close</Button>}
      onSubmit={onClose}
      onClose={onClose}
    >
      <dl className={styles.shortcuts}>
        {Object.entries(SHORTCUTS).map(([what, keys]) => (
          <Fragment key={what}>
            <dt>{what}</dt>
            <dd>
              {keys.split(" ").map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dd>
          </Fragment>
        ))}
      </dl>
    </Dialog>
  );
}
