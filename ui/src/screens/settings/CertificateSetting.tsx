import { useState, type ReactElement } from "react";
import { faultOf } from "../../api/faults";
import type { Settings } from "../../api/generated";
import { useAction } from "../../api/hooks";
import { toastSuccess } from "../../components/toasts";
import { useHold } from "../../lib/holds";
import { TextRow } from "./TextSetting";

const HELP = {
  tls_certificate: "For HTTPS: the full path of its PEM file.",
  tls_key: "The full path of its private key. The two are saved together.",
};

type Name = keyof typeof HELP;

/** The two files of HTTPS. The core takes neither without the other, so they are one form. */
export function CertificateSetting({ settings }: { settings: Settings }): ReactElement {
  const [typed, setTyped] = useState<Partial<Record<Name, string>> | null>(null);
  useHold(typed !== null);
  const save = useAction("set_settings", {
    onSuccess: () => {
      setTyped(null);
      toastSuccess("Setting saved.");
    },
  });
  const textOf = (name: Name): string => typed?.[name] ?? settings[name] ?? "";
  const atFault: Name =
    save.error && faultOf(save.error).field?.endsWith("tls_key") ? "tls_key" : "tls_certificate";

  function row(name: Name): ReactElement {
    return (
      <TextRow
        name={name}
        help={HELP[name]}
        value={textOf(name)}
        error={name === atFault ? save.error : null}
        canSave={name === "tls_key" && typed !== null}
        busy={save.isPending}
        onEdit={(text) => {
          setTyped(text === null ? null : { ...typed, [name]: text });
          save.reset();
        }}
        wide
      />
    );
  }

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        const pair = { tls_certificate: textOf("tls_certificate"), tls_key: textOf("tls_key") };
        save.mutate({ settings: pair });
      }}
    >
      {row("tls_certificate")}
      {row("tls_key")}
    </form>
  );
}
