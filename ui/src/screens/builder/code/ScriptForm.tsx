import { Pencil } from "lucide-react";
import { useState, type ReactElement } from "react";
import { useLive } from "../../../api/hooks";
import { Button } from "../../../components/Button";
import { Callout } from "../../../components/Callout";
import { CodeBlock } from "../../../components/CodeBlock";
import { Dialog } from "../../../components/Dialog";
import { Field, Select } from "../../../components/Form";
import { ScriptField } from "../../../components/script/ScriptField";
import { ScriptPicker } from "../../library/pickers";
import { ScriptDialog } from "../../library/ScriptDialog";
import { textOf } from "../draft/adopt";
import { Duration, Picked, Rare, useText } from "../forms/fields";
import { useScope } from "../forms/scope";
import { WithAction } from "../forms/WithAction";

const ORIGINS = { code: "Code written here", script: "A script from the Library" };
type Origin = keyof typeof ORIGINS;

export function ScriptForm(): ReactElement {
  const { values, set } = useScope();
  const origin: Origin = values.script == null ? "code" : "script";
  // A look at the other choice must not cost the code.
  const [setAside, setSetAside] = useState("");

  function change(next: Origin): void {
    setSetAside(textOf(values[origin]));
    set(origin, undefined);
    set(next, setAside);
  }

  return (
    <>
      <Field label="What to run">
        {(control) => <Select {...control} options={ORIGINS} value={origin} onChange={change} />}
      </Field>
      {(origin === "code" || values.code != null) && <OwnCode />}
      {origin === "script" && <SavedScript name={textOf(values.script)} />}
      <Rare title="Limits" names={["timeout"]}>
        <Duration name="timeout" label="Stop it after" unset="1h" />
      </Rare>
    </>
  );
}

function OwnCode(): ReactElement {
  const { context } = useScope();
  const [large, setLarge] = useState(false);
  const label = "Code";
  const field = { ...useText({ name: "code", label, required: true }), label, context };
  const close = (): void => setLarge(false);
  const done = (
    <Button type="submit" variant="primary">
      Done
    </Button>
  );
  return (
    <WithAction verb="Enlarge" subject={label} onClick={() => setLarge(true)}>
      <ScriptField {...field} />
      {large && (
        <Dialog
          title="Script"
          description="Each edit goes straight into the draft."
          wide
          buttons={done}
          onSubmit={close}
          onClose={close}
        >
          <ScriptField {...field} tall />
        </Dialog>
      )}
    </WithAction>
  );
}

function SavedScript({ name }: { name: string }): ReactElement {
  const script = useLive("list_scripts", {}).data?.find((each) => each.name === name);
  const [editing, setEditing] = useState(false);
  const close = (): void => setEditing(false);
  return (
    <>
      <Picked name="script" label="Saved script" Picker={ScriptPicker} required />
      {script?.enabled === false && (
        <Callout tone="warning">It is switched off in the Library, so this step would fail.</Callout>
      )}
      {script && (
        <>
          <CodeBlock label="Its code">{script.code}</CodeBlock>
          <div>
            <Button icon={Pencil} onClick={() => setEditing(true)}>
              Edit script
            </Button>
          </div>
          {editing && <ScriptDialog editing={script} onSaved={close} onClose={close} />}
        </>
      )}
    </>
  );
}
