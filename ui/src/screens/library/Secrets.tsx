import { KeyRound } from "lucide-react";
import { useState, type ReactElement, type ReactNode } from "react";
import type { SecretSummary } from "../../api/generated";
import { useLive } from "../../api/hooks";
import { Button } from "../../components/Button";
import { RemoveDialog } from "../../components/RemoveDialog";
import { Cell } from "../../components/Table";
import { toastSuccess } from "../../components/toasts";
import { Collection } from "./Collection";
import { Missing, RemoveButton, UsedBy } from "./rowParts";
import { SecretDialog } from "./SecretDialog";

const COLUMNS = [
  { title: "Secret" },
  { title: "Used by", width: "34%" },
  { title: "Actions", width: 170, hideTitle: true },
];

export function Secrets({ tabs }: { tabs: ReactNode }): ReactElement {
  const secrets = useLive("list_secrets", {});
  const [setting, setSetting] = useState<{ name?: string } | null>(null);
  const [removing, setRemoving] = useState<SecretSummary | null>(null);

  function row(secret: SecretSummary): ReactElement {
    const { name, is_stored, used_by } = secret;
    const verb = is_stored ? "Replace" : "Set value";
    return (
      <tr key={name}>
        <Cell>
          <KeyRound />
          <strong className="truncate">{name}</strong>
          {!is_stored && <Missing />}
        </Cell>
        <UsedBy names={used_by} />
        <Cell end>
          <Button aria-label={`${verb}: ${name}`} onClick={() => setSetting({ name })}>
            {verb}
          </Button>
          <RemoveButton name={name} onClick={() => setRemoving(secret)} />
        </Cell>
      </tr>
    );
  }

  return (
    <>
      <Collection
        title="Library"
        tabs={tabs}
        noun="secret"
        icon={KeyRound}
        purpose="Keep passwords and tokens here, encrypted. Automations use them by name, so they never appear in an export or a log."
        query={secrets}
        columns={COLUMNS}
        row={row}
        onAdd={() => setSetting({})}
      />
      {setting && (
        <SecretDialog
          name={setting.name}
          onSaved={(name) => toastSuccess(`Stored “${name}”.`)}
          onClose={() => setSetting(null)}
        />
      )}
      {removing && (
        <RemoveDialog
          method="remove_secret"
          name={removing.name}
          usedBy={removing.used_by}
          onClose={() => setRemoving(null)}
        >
          Its value cannot be brought back.
        </RemoveDialog>
      )}
    </>
  );
}
