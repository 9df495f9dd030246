import { Fingerprint, PlugZap } from "lucide-react";
import type { ReactElement } from "react";
import { useSnapshot } from "../../api/hooks";
import { Button } from "../../components/Button";
import { keyToConfirm } from "../locations/advice";

type Props = { folder: string; onOpen: (location: string) => void };

/** Tries a watched folder's location once, and offers to mend it only if it is at fault. */
export function ConnectionRemedy({ folder, onOpen }: Props): ReactElement | null {
  const name = folder.slice(0, folder.indexOf(":"));
  const trial = useSnapshot("test_location", { name }).data;
  if (!trial?.error) return null;
  const isKey = keyToConfirm(trial) !== null;
  return (
    <Button icon={isKey ? Fingerprint : PlugZap} onClick={() => onOpen(name)}>
      {isKey ? "Confirm host key…" : "Test connection…"}
    </Button>
  );
}
