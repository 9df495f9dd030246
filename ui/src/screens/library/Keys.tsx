import { FileKey, TriangleAlert } from "lucide-react";
import { useState, type ReactElement, type ReactNode } from "react";
import type { KeySummary } from "../../api/generated";
import { useLive } from "../../api/hooks";
import { Badge } from "../../components/Badge";
import { Button } from "../../components/Button";
import { RemoveDialog } from "../../components/RemoveDialog";
import { Cell } from "../../components/Table";
import { toastSuccess } from "../../components/toasts";
import { Collection } from "./Collection";
import { KeyDetails } from "./KeyDetails";
import { KeyDialog } from "./KeyDialog";
import { expiryOf } from "./keyWords";
import { Missing, RemoveButton, UsedBy } from "./rowParts";

const COLUMNS = [
  { title: "Key", width: "25%" },
  { title: "Owner and fingerprint" },
  { title: "Expires", width: 144 },
  { title: "Used by", width: "15%" },
  { title: "Actions", width: 124, hideTitle: true },
];

export function Keys({ tabs }: { tabs: ReactNode }): ReactElement {
  const keys = useLive("list_keys", {});
  const [adding, setAdding] = useState<{ name?: string } | null>(null);
  const [shown, setShown] = useState<KeySummary | null>(null);
  const [removing, setRemoving] = useState<KeySummary | null>(null);

  function row(key: KeySummary): ReactElement {
    const { name, facts, used_by } = key;
    const verb = facts ? "Details" : "Import";
    return (
      <tr key={name}>
        <Cell>
          <FileKey />
          <strong className="truncate">{name}</strong>
          {facts ? <Badge>{facts.is_private ? "Private" : "Public"}</Badge> : <Missing />}
        </Cell>
        <td title={facts?.fingerprint}>
          <p className="truncate">{facts?.owner}</p>
          <p className="caption truncate">{facts?.fingerprint ?? "Not imported yet"}</p>
        </td>
        <Expiry {...key} />
        <UsedBy names={used_by} />
        <Cell end>
          <Button
            aria-label={`${verb}: ${name}`}
            onClick={() => (facts ? setShown(key) : setAdding({ name }))}
          >
            {verb}
          </Button>
          <RemoveButton name={name} onClick={() => setRemoving(key)} />
        </Cell>
      </tr>
    );
  }

  return (
    <>
      <Collection
        title="Library"
        tabs={tabs}
        noun="key"
        icon={FileKey}
        purpose="PGP keys encrypt, decrypt and sign files. Import a partner’s public key to encrypt for them, or generate your own and give them its public half."
        query={keys}
        columns={COLUMNS}
        row={row}
        onAdd={() => setAdding({})}
      />
      {adding && (
        <KeyDialog
          name={adding.name}
          onSaved={(name) => toastSuccess(`Stored “${name}”.`)}
          onClose={() => setAdding(null)}
        />
      )}
      {shown?.facts && (
        <KeyDetails name={shown.name} facts={shown.facts} onClose={() => setShown(null)} />
      )}
      {removing && (
        <RemoveDialog
          method="remove_key"
          name={removing.name}
          usedBy={removing.used_by}
          onClose={() => setRemoving(null)}
        >
          {removing.facts?.is_private
            ? "Its private half cannot be brought back. Without another copy, nothing that was encrypted to it can be read again."
            : "You can import it again from its owner."}
        </RemoveDialog>
      )}
    </>
  );
}

function Expiry({ facts, expires_soon }: KeySummary): ReactElement {
  if (!facts) return <td />;
  const { problem } = facts;
  if (problem === null && !expires_soon) return <td className="muted">{expiryOf(facts)}</td>;
  return (
    <td title={problem ?? "It expires soon"}>
      <Badge tone={problem === null ? "warning" : "danger"}>
        <TriangleAlert />
        {problem === null ? expiryOf(facts) : "Cannot encrypt"}
      </Badge>
    </td>
  );
}
