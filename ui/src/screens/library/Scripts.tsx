import { FileCode } from "lucide-react";
import { useState, type ReactElement, type ReactNode } from "react";
import type { ScriptSummary } from "../../api/generated";
import { useAction, useLive } from "../../api/hooks";
import { Button } from "../../components/Button";
import { RemoveDialog } from "../../components/RemoveDialog";
import { Switch } from "../../components/Switch";
import { Cell, TextCell } from "../../components/Table";
import { toastFailure, toastSuccess } from "../../components/toasts";
import { Collection } from "./Collection";
import { RemoveButton, UsedBy } from "./rowParts";
import { ScriptDialog } from "./ScriptDialog";

const COLUMNS = [
  { title: "Script", width: "26%" },
  { title: "First line" },
  { title: "Used by", width: "20%" },
  { title: "Enabled", width: 76 },
  { title: "Actions", width: 108, hideTitle: true },
];

export function Scripts({ tabs }: { tabs: ReactNode }): ReactElement {
  const scripts = useLive("list_scripts", {});
  const [open, setOpen] = useState<{ editing?: ScriptSummary } | null>(null);
  const [removing, setRemoving] = useState<ScriptSummary | null>(null);
  const save = useAction("save_script", {
    onSuccess: ({ errors }) => errors.forEach((error) => toastFailure(error)),
    onError: toastFailure,
  });

  function row(script: ScriptSummary): ReactElement {
    const { name, code, enabled, used_by } = script;
    return (
      <tr key={name}>
        <Cell>
          <FileCode />
          <strong className="truncate">{name}</strong>
        </Cell>
        <TextCell code text={code.trim().split("\n", 1)[0] ?? ""} />
        <UsedBy names={used_by} />
        <Cell>
          <Switch
            label={`Enabled: ${name}`}
            on={enabled}
            onChange={(on) => save.mutate({ name, code, enabled: on })}
          />
        </Cell>
        <Cell end>
          <Button aria-label={`Edit ${name}`} onClick={() => setOpen({ editing: script })}>
            Edit
          </Button>
          <RemoveButton name={name} onClick={() => setRemoving(script)} />
        </Cell>
      </tr>
    );
  }

  return (
    <>
      <Collection
        title="Library"
        tabs={tabs}
        noun="script"
        icon={FileCode}
        purpose="Keep JavaScript here that several automations run. While a script is switched off, each step that names it fails."
        query={scripts}
        columns={COLUMNS}
        row={row}
        onAdd={() => setOpen({})}
      />
      {open && (
        <ScriptDialog
          {...open}
          onSaved={(name) => toastSuccess(`Saved “${name}”.`)}
          onClose={() => setOpen(null)}
        />
      )}
      {removing && (
        <RemoveDialog
          method="remove_script"
          name={removing.name}
          usedBy={removing.used_by}
          onClose={() => setRemoving(null)}
        >
          Its code cannot be brought back.
        </RemoveDialog>
      )}
    </>
  );
}
