import { ShieldCheck } from "lucide-react";
import { useState, type ReactElement } from "react";
import { useAction, useLive, useSnapshot } from "../../api/hooks";
import { useListener } from "../../api/useListener";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { keyToConfirm } from "./advice";
import { Fingerprint } from "./Fingerprint";
import { addressOf } from "./kinds";
import { PartnerSheet } from "./PartnerSheet";
import { Stages } from "./Stages";

type Props = { name: string; onEdit: () => void; onClose: () => void };

export function ConnectionTest({ name, onEdit, onClose }: Props): ReactElement {
  const location = useLive("list_locations", {}).data?.find((each) => each.name === name)?.location;
  const test = useSnapshot("test_location", { name });
  const listener = useListener(name);
  const [checked, setChecked] = useState(false);

  function testAgain(): void {
    setChecked(false);
    void test.refetch();
  }

  const trust = useAction("trust_location", { onSuccess: testAgain });
  const busy = test.isFetching || trust.isPending;
  const trial = busy || test.isError ? undefined : test.data;
  const works = trial?.error === null && !listener?.problem;
  const offered = location ? keyToConfirm(trial) : null;
  const pinned = location?.type === "sftp" ? (location.host_key ?? null) : null;
  const replaces = offered !== null && pinned !== null;
  const retry = busy ? "Testing…" : "Test again";
  const accept = replaces ? "Trust the new key" : "Trust this server";

  function goOn(): void {
    if (works) onClose();
    else if (offered) trust.mutate({ name, host_key: offered });
    else testAgain();
  }

  return (
    <Dialog
      title={works ? `“${name}” is ready` : `Test “${name}”`}
      description={location && <code>{addressOf(location)}</code>}
      error={test.error ?? trust.error}
      onSubmit={goOn}
      onClose={onClose}
      buttons={
        <>
          {!works && <Button onClick={onClose}>Close</Button>}
          {(!works || location?.type === "inbox") && (
            <Button onClick={onEdit}>Edit location</Button>
          )}
          {/* A key that is trusted by a stray Enter protects nobody, so focus leaves the button. */}
          <Button
            key={offered}
            type="submit"
            variant={replaces ? "danger" : "primary"}
            icon={offered ? ShieldCheck : undefined}
            busy={busy}
            disabled={replaces && !checked}
            data-autofocus
            autoFocus={!offered}
          >
            {works ? "Done" : offered ? accept : retry}
          </Button>
        </>
      }
    >
      {location && <Stages location={location} trial={trial} busy={busy} />}
      {location?.type === "inbox" && (
        <PartnerSheet inbox={location} listener={listener} hostKey={test.data?.host_key ?? null} />
      )}
      {offered && (
        <Fingerprint offered={offered} pinned={pinned} checked={checked} onCheck={setChecked} />
      )}
    </Dialog>
  );
}
