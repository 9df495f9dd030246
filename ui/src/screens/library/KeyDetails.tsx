import { Download } from "lucide-react";
import type { ReactElement } from "react";
import { call } from "../../api/call";
import type { KeyFacts } from "../../api/generated";
import { useSnapshot } from "../../api/hooks";
import { Button } from "../../components/Button";
import { Callout } from "../../components/Callout";
import { CodeBlock } from "../../components/CodeBlock";
import { CopyButton } from "../../components/CopyButton";
import { Dialog } from "../../components/Dialog";
import { Message } from "../../components/Message";
import { formatDate } from "../../lib/time";
import { useExport } from "../automations/useExport";
import { expiryOf, spaced } from "./keyWords";
import styles from "./Library.module.css";

type Props = { name: string; facts: KeyFacts; onClose: () => void };

/** What a key says of itself, and its public half to hand on. */
export function KeyDetails({ name, facts, onClose }: Props): ReactElement {
  const half = useSnapshot("export_key", { name });
  const save = useExport(`${name}.asc`, () => call("export_key", { name }));
  const lines = {
    Owner: facts.owner,
    Fingerprint: <code>{spaced(facts.fingerprint)}</code>,
    Created: formatDate(facts.created),
    Expires: expiryOf(facts),
  };
  return (
    <Dialog
      title={`The key “${name}”`}
      description={
        facts.is_private
          ? "Give its public half, below, to those who encrypt for you. The private half is never shown."
          : "A public key. Compare its fingerprint with the one that its owner gives you."
      }
      error={half.error}
      onSubmit={onClose}
      onClose={onClose}
      buttons={
        <>
          {half.data && <CopyButton text={half.data} />}
          <Button
            icon={Download}
            busy={save.isPending}
            onClick={() => save.mutate(undefined, { onSettled: onClose })}
          >
            Save public half
          </Button>
          <Button type="submit" variant="primary" data-autofocus>
            Done
          </Button>
        </>
      }
    >
      {facts.problem !== null && (
        <Callout tone="danger">
          <Message text={facts.problem} />
        </Callout>
      )}
      <dl className={styles.facts}>
        {Object.entries(lines).map(([term, value]) => (
          <div key={term}>
            <dt className="muted">{term}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {half.data && <CodeBlock label="Public half">{half.data}</CodeBlock>}
    </Dialog>
  );
}
