import { useState, type ReactElement } from "react";
import { Field, Input } from "../../components/Form";
import { BrowseDialog } from "../builder/forms/BrowseDialog";
import { WithAction } from "../builder/forms/WithAction";
import { KeyPicker, SecretPicker } from "../library/pickers";
import type { Question } from "./questions";

type Props = { question: Question; hint?: string; value: string; onChange: (text: string) => void };

export function QuestionField(props: Props): ReactElement {
  const { question, hint = question.hint, value, onChange } = props;
  const { label, kind, example } = question;
  if (kind === "folder") return <FolderField {...props} />;
  const Picker = kind === "key" ? KeyPicker : kind === "secret" ? SecretPicker : null;
  return (
    <Field {...{ label, hint }}>
      {(control) =>
        Picker ? (
          <Picker {...{ control, label, value, onChange }} />
        ) : (
          <Input {...control} {...{ value, onChange }} placeholder={`Such as ${example}`} />
        )
      }
    </Field>
  );
}

function FolderField({ question: { label }, hint, value, onChange }: Props): ReactElement {
  const [browsing, setBrowsing] = useState(false);
  return (
    <WithAction verb="Browse" subject={label} onClick={() => setBrowsing(true)}>
      <Field {...{ label, hint }}>
        {(control) => (
          <Input {...control} {...{ value, onChange }} placeholder="location:/folder" code />
        )}
      </Field>
      {browsing && (
        <BrowseDialog
          from={value}
          foldersOnly
          onChoose={onChange}
          onClose={() => setBrowsing(false)}
        />
      )}
    </WithAction>
  );
}
