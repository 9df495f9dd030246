import { useMutation } from "@tanstack/react-query";
import { X } from "lucide-react";
import { useState, type ReactElement } from "react";
import { call } from "../../api/call";
import { faultOf, messageAt } from "../../api/faults";
import type { KeyAlgorithm, KeySummary } from "../../api/generated";
import { useLive } from "../../api/hooks";
import { Button } from "../../components/Button";
import { Callout } from "../../components/Callout";
import { Dialog, SubmitButtons } from "../../components/Dialog";
import { FileButton } from "../../components/FileButton";
import { Checkbox, CodeArea, Field, Input, Row, Select, Stack } from "../../components/Form";
import type { AdderProps } from "../../components/NamePicker";
import { base64Of } from "../../lib/base64";

const WAYS = { import: "Import a key", generate: "Generate a key pair" };
const ALGORITHMS: Record<KeyAlgorithm, string> = {
  rsa: "RSA, which every program reads",
  curve25519: "Curve25519, newer and faster",
};

/** Enough for the core to see that a stray file is too large, without the window reading it all. */
const MOST_BYTES = 5_000_000;

type Values = {
  name: string;
  way: keyof typeof WAYS;
  /** Pasted, or chosen. */
  key: string | File;
  passphrase: string;
  replace: boolean;
  owner: string;
  algorithm: KeyAlgorithm;
};

type PartProps = { values: Values; change: (changes: Partial<Values>) => void };

async function store(values: Values): Promise<KeySummary> {
  const { name, way, key, passphrase, replace, owner, algorithm } = values;
  if (way === "generate") return call("generate_key", { name, owner, algorithm });
  const base64 = await base64Of(new Blob([key]).slice(0, MOST_BYTES));
  return call("import_key", { name, base64, passphrase: passphrase || null, replace });
}

/** Imports or generates a key. `name` is that of one which a step names already. */
export function KeyDialog(props: AdderProps & { name?: string }): ReactElement {
  const { name = "", onSaved, onClose } = props;
  const [values, setValues] = useState<Values>({
    name,
    way: "import",
    key: "",
    passphrase: "",
    replace: false,
    owner: "",
    algorithm: "rsa",
  });
  const save = useMutation({
    mutationFn: store,
    onSuccess: (key) => {
      onSaved(key.name);
      onClose();
    },
  });
  const old = useLive("list_keys", {}).data?.find((key) => key.name === values.name)?.facts;
  const nameError = messageAt(save.error ? [faultOf(save.error)] : [], "name");
  const imports = values.way === "import";
  const verb = imports ? (old ? "Replace key" : "Import key") : "Generate key";

  function change(changes: Partial<Values>): void {
    // Consent to lose one key is not consent to lose another.
    setValues({ ...values, ...("name" in changes && { replace: false }), ...changes });
    if (save.isError) save.reset();
  }

  return (
    <Dialog
      title="New key"
      description="A PGP key. It is stored encrypted on this computer."
      error={nameError ? null : save.error}
      onSubmit={() => save.mutate(values)}
      onClose={onClose}
      buttons={<SubmitButtons verb={verb} busy={save.isPending} onCancel={onClose} />}
    >
      <Stack>
        <Row>
          <Field label="Name" error={nameError}>
            {(control) => (
              <Input
                {...control}
                placeholder="bank"
                value={values.name}
                onChange={(text) => change({ name: text })}
              />
            )}
          </Field>
          <Field label="How">
            {(control) => (
              <Select
                {...control}
                options={WAYS}
                value={values.way}
                onChange={(way) => change({ way })}
              />
            )}
          </Field>
        </Row>
        {imports ? <Importing {...{ values, change }} /> : <Generating {...{ values, change }} />}
        {imports && old && (
          <Callout tone="warning">
            A {old.is_private ? "private" : "public"} key of {old.owner} has this name already.
            Steps will use the new one in its place.
          </Callout>
        )}
        {imports && old?.is_private && (
          <Checkbox
            label="Replace it even if its private half is lost for good"
            checked={values.replace}
            onChange={(replace) => change({ replace })}
          />
        )}
      </Stack>
    </Dialog>
  );
}

function Importing({ values: { key, passphrase }, change }: PartProps): ReactElement {
  return (
    <>
      <Field label="Key">
        {(control) =>
          typeof key === "string" ? (
            <CodeArea
              {...control}
              rows={5}
              placeholder="Paste it here, from -----BEGIN PGP to its end"
              value={key}
              onChange={(text) => change({ key: text })}
            />
          ) : (
            <Row>
              <Input {...control} readOnly value={key.name} onChange={() => undefined} />
              <Button icon={X} aria-label="Clear" onClick={() => change({ key: "" })} />
            </Row>
          )
        }
      </Field>
      <div>
        <FileButton onChoose={(file) => change({ key: file })} />
      </div>
      <Field label="Passphrase" hint="Only for a private key that has one.">
        {(control) => (
          <Input
            {...control}
            type="password"
            value={passphrase}
            onChange={(text) => change({ passphrase: text })}
          />
        )}
      </Field>
    </>
  );
}

function Generating({ values, change }: PartProps): ReactElement {
  return (
    <>
      <Field label="Owner" hint="Those who get its public half see this.">
        {(control) => (
          <Input
            {...control}
            placeholder="Acme <ops@example.com>"
            value={values.owner}
            onChange={(owner) => change({ owner })}
          />
        )}
      </Field>
      <Field label="Kind">
        {(control) => (
          <Select
            {...control}
            options={ALGORITHMS}
            value={values.algorithm}
            onChange={(algorithm) => change({ algorithm })}
          />
        )}
      </Field>
    </>
  );
}
