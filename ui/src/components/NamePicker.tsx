import { Plus } from "lucide-react";
import { useState, type ComponentType, type ReactElement } from "react";
import { Button } from "./Button";
import { Row, Select, type Control } from "./Form";

export type PickerProps = {
  control?: Control;
  label: string;
  /** Empty for none. */
  value: string;
  onChange: (name: string) => void;
};

export type AdderProps = { onSaved: (name: string) => void; onClose: () => void };

type Props = PickerProps & {
  noun: string;
  /** Each name, with a word on its state. */
  choices: { name: string; note?: string | false }[] | undefined;
  /** The dialog that makes a new one. */
  Adder: ComponentType<AdderProps>;
};

/** Chooses a stored thing by its name, or adds one without leaving the form. */
export function NamePicker(props: Props): ReactElement {
  const { control, label, value, onChange, noun, choices = [], Adder } = props;
  const [adding, setAdding] = useState(false);
  const options = new Map([["", "None"]]);
  for (const { name, note } of choices) options.set(name, note ? `${name} (${note})` : name);
  if (!options.has(value)) options.set(value, value);

  return (
    <Row>
      <Select {...(control ?? { "aria-label": label })} {...{ options, value, onChange }} />
      <Button
        icon={Plus}
        aria-label={`New ${noun} for ${label}`}
        title={`New ${noun}`}
        onClick={() => setAdding(true)}
      />
      {adding && <Adder onSaved={onChange} onClose={() => setAdding(false)} />}
    </Row>
  );
}
