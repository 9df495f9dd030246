import { useState, type ReactElement } from "react";
import { messageAt, messageOutside, type Fault } from "../../api/faults";
import type { Location, LocationSummary } from "../../api/generated";
import { useAction } from "../../api/hooks";
import { Callout } from "../../components/Callout";
import { Dialog, SubmitButtons } from "../../components/Dialog";
import { Field, Input, Row, Select, Stack } from "../../components/Form";
import { Message } from "../../components/Message";
import { withLabels } from "./advice";
import type { Values } from "./fields";
import { fits, KINDS, purposeOf, type Purpose } from "./kinds";

const TYPES = Object.keys(KINDS) as Location["type"][];

const ABOUT: Record<Purpose, string> = {
  files: "A place where automations find files and put them.",
  mail: "A server through which automations send mail.",
  mailbox: "A mailbox whose attachments start automations. It is only read.",
};

/** What a new location starts as. Its type can be changed to any that does the same work. */
export type Likeness = { name: string; type: Location["type"] };

type Props = {
  /** Left out, a new one. */
  editing?: LocationSummary;
  purpose?: Purpose;
  like?: Likeness;
  /** Saving under one of these would replace that location. */
  taken: string[];
  onSaved: (name: string) => void;
  onClose: () => void;
};

export function LocationForm(props: Props): ReactElement {
  const { editing, purpose, like, taken, onSaved, onClose } = props;
  const types = TYPES.filter((each) =>
    like ? fits(each, like.type) : purpose === undefined || purposeOf(each) === purpose,
  );
  const suggestedName = like && !taken.includes(like.name) ? like.name : "";
  // The engine keeps a pinned key for the same server, and must forget it for another.
  const saved: Values = { ...editing?.location, host_key: undefined };
  const [name, setName] = useState(editing?.name ?? suggestedName);
  const [type, setType] = useState(editing?.location.type ?? like?.type ?? types[0] ?? "sftp");
  const [values, setValues] = useState(editing ? saved : KINDS[type].blank);
  const [faults, setFaults] = useState<Fault[]>([]);
  const { Form, fields } = KINDS[type];

  const save = useAction("save_location", {
    onSuccess: ({ errors }, params) => {
      setFaults(errors.map(({ field, message }) => ({ field, message: withLabels(message) })));
      if (errors.length === 0) onSaved(params.name);
    },
  });

  function submit(): void {
    if (editing || !taken.includes(name)) save.mutate({ name, location: { ...values, type } });
    else setFaults([{ field: "name", message: "Another location has this name." }]);
  }

  function forgetFaults(changed: string[]): void {
    setFaults(faults.filter((fault) => messageOutside([fault], changed)));
  }

  const stray = messageOutside(faults, editing ? fields : ["name", ...fields]);
  return (
    <Dialog
      title={editing ? `Edit “${editing.name}”` : "New location"}
      description={
        editing && type !== "local"
          ? "Passwords and keys are stored encrypted, and never shown again."
          : ABOUT[purposeOf(type)]
      }
      error={save.error}
      onSubmit={submit}
      onClose={onClose}
      buttons={<SubmitButtons verb="Save and test" busy={save.isPending} onCancel={onClose} />}
    >
      <Stack>
        {!editing && (
          <Row>
            <Field label="Name" error={messageAt(faults, "name")}>
              {(control) => (
                <Input
                  {...control}
                  placeholder="partner"
                  value={name}
                  onChange={(text) => {
                    setName(text);
                    forgetFaults(["name"]);
                  }}
                />
              )}
            </Field>
            <Field label="Type">
              {(control) => (
                <Select<Location["type"]>
                  {...control}
                  options={new Map(types.map((each) => [each, KINDS[each].label]))}
                  value={type}
                  onChange={(next) => {
                    setType(next);
                    setValues(KINDS[next].blank);
                    setFaults([]);
                  }}
                />
              )}
            </Field>
          </Row>
        )}
        <Form
          values={values}
          saved={saved}
          faults={faults}
          onChange={(changes) => {
            setValues((current) => ({ ...current, ...changes }));
            forgetFaults(Object.keys(changes));
          }}
        />
        {stray && (
          <Callout tone="danger" role="alert">
            <Message text={stray} />
          </Callout>
        )}
      </Stack>
    </Dialog>
  );
}
