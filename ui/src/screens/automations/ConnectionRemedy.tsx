import { Fingerprint, PlugZap } from "lucide-react";
import type { ReactElement } from "react";
import { useSnapshot } from "../../api/hooks";
import { Button } from "../../components/Button";

type Props = { folder: string; onOpen: (location: string) => void };

/** Tries a watched folder's location once, and offers to mend it only if it is at fault. */
export function ConnectionRemedy({ folder, onOpen }: Props): ReactElement | null {
  const name = folder.slice(0, folder.indexOf(":"));
  const fault = useSnapshot("test_location", { name }).data?.error;
  if (!fault) return null;
  const isKey = fault.code === "host_key";
  return (
    <Button icon={isKey ? Fingerprint : PlugZap} onClick={() => onOpen(name)}>
      {isKey ? "Confirm host key…" : "Test connection…"}
    </Button>
  );
}
