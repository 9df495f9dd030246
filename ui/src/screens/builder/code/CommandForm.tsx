import { Plus } from "lucide-react";
import type { ReactElement } from "react";
import { messageAt } from "../../../api/faults";
import { Button } from "../../../components/Button";
import { FieldError } from "../../../components/Form";
import { TemplateField } from "../../../components/template/TemplateField";
import { textOf } from "../draft/adopt";
import { Duration, Hint, Rare, Text } from "../forms/fields";
import { useScope } from "../forms/scope";
import { TextsOrSecrets } from "../forms/TextsOrSecrets";
import { WithAction } from "../forms/WithAction";

export function CommandForm(): ReactElement {
  return (
    <>
      <Text name="program" label="Program" placeholder="Its name, or its full path" code required />
      <Arguments />
      <Hint>
        Each argument reaches the program as it is, spaces and all. There is no shell, so use no
        quotes, <code>*</code> or <code>|</code>.
      </Hint>
      <TextsOrSecrets
        name="env"
        label="Environment variables"
        noun="variable"
        hint="Unlike arguments, these do not show in the list of processes."
      />
      <Rare title="Limits" names={["timeout"]}>
        <Duration name="timeout" label="Stop it after" unset="10m" />
      </Rare>
    </>
  );
}

function Arguments(): ReactElement {
  const { values, set, faults, context } = useScope();
  const args: unknown[] = Array.isArray(values.args) ? values.args : [];
  const change = (next: unknown[], part: string): void =>
    set("args", next.length > 0 ? next : undefined, part);
  return (
    <>
      {args.map((arg, index) => {
        const label = `Argument ${index + 1}`;
        const remove = (): void => change(args.toSpliced(index, 1), `remove ${args.length}`);
        return (
          <WithAction key={index} verb="Remove" subject={label} onClick={remove}>
            <TemplateField
              {...{ label, context }}
              kind="template"
              value={textOf(arg)}
              error={messageAt(faults, `args[${index}]`)}
              onChange={(text) => change(args.with(index, text), label)}
            />
          </WithAction>
        );
      })}
      <div>
        <Button icon={Plus} onClick={() => change([...args, ""], `add ${args.length}`)}>
          Add argument
        </Button>
        <FieldError error={faults.find(({ field }) => field === "args")?.message} />
      </div>
    </>
  );
}
