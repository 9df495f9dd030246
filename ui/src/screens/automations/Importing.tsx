import { useState, type ReactElement } from "react";
import { CrontabDialog } from "./CrontabDialog";
import { ImportDialog } from "./ImportDialog";

export type ImportKind = "workspace" | "crontab";

type Props = { kind: ImportKind; onClose: () => void };

/** A crontab first becomes a workspace file, and is then confirmed like any other. */
export function Importing({ kind, onClose }: Props): ReactElement {
  const [converted, setConverted] = useState<string>();
  return kind === "crontab" && converted === undefined ? (
    <CrontabDialog onConverted={setConverted} onClose={onClose} />
  ) : (
    <ImportDialog converted={converted} onClose={onClose} />
  );
}
