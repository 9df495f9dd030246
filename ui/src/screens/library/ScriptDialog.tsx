import { useState, type ReactElement } from "react";
import { messageAt, messageOutside } from "../../api/faults";
import type { ScriptSummary, TemplateContext } from "../../api/generated";
import { useAction, useLive } from "../../api/hooks";
import { NO_SAMPLE } from "../../api/noSample";
import { Callout } from "../../components/Callout";
import { Dialog, SubmitButtons } from "../../components/Dialog";
import { Field, Input, Stack } from "../../components/Form";
import type { AdderProps } from "../../components/NamePicker";
import { ScriptField } from "../../components/script/ScriptField";

/** A saved script can run in any automation, so it is offered the variables that all have. */
const ANYWHERE: TemplateContext = {
  automation: { name: "Any", trigger: { type: "manual" }, steps: [] },
  step: null,
  sample: NO_SAMPLE,
};

/** Edits a saved script, or else a new one. */
export function ScriptDialog(props: AdderProps & { editing?: ScriptSummary }): ReactElement {
  const { editing, onSaved, onClose } = props;
  const [name, setName] = useState(editing?.name ?? "");
  const [code, setCode] = useState(editing?.code ?? "");
  const scripts = useLive("list_scripts", {}).data;
  const save = useAction("save_script", {
    onSuccess: ({ errors }, saved) => {
      if (errors.length > 0) return;
      onSaved(saved.name);
      onClose();
    },
  });
  const faults = save.data?.errors ?? [];
  const replaces = !editing && scripts?.some((each) => each.name === name);

  return (
    <Dialog
      title={editing ? `Edit “${editing.name}”` : "New script"}
      description="A Script step runs it by name, in any automation."
      wide
      error={save.error}
      onSubmit={() => save.mutate({ name, code, enabled: editing?.enabled ?? true })}
      onClose={onClose}
      buttons={
        <SubmitButtons
          verb={replaces ? "Replace script" : "Save script"}
          busy={save.isPending}
          onCancel={onClose}
        />
      }
    >
      <div
        onKeyDown={(event) => {
          // Escape also closes the list of names, and one press too many must not lose the code.
          if (event.key === "Escape" && code !== (editing?.code ?? "")) event.preventDefault();
        }}
      >
        <Stack>
          {!editing && (
            <Field label="Name" error={messageOutside(faults, ["code"])}>
              {(control) => (
                <Input
                  {...control}
                  placeholder="tidy-up"
                  value={name}
                  onChange={(text) => {
                    setName(text);
                    save.reset();
                  }}
                />
              )}
            </Field>
          )}
          {replaces && (
            <Callout tone="warning">A script has this name already. Its code will be lost.</Callout>
          )}
          <ScriptField
            label="Code"
            tall
            context={ANYWHERE}
            value={code}
            error={editing ? faults[0]?.message : messageAt(faults, "code")}
            onChange={(text) => {
              setCode(text);
              save.reset();
            }}
          />
        </Stack>
      </div>
    </Dialog>
  );
}
