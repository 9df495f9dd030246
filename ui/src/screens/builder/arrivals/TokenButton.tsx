import { KeyRound } from "lucide-react";
import { useState, type ReactElement } from "react";
import { useAction } from "../../../api/hooks";
import { Button } from "../../../components/Button";
import { ConfirmDialog } from "../../../components/ConfirmDialog";
import { ShownOnceDialog } from "../../../components/ShownOnceDialog";
import { toastFailure } from "../../../components/toasts";

type Props = { name: string; replaces: boolean };

/** Makes an automation's HTTP token. It asks first if that ends an older one. */
export function TokenButton({ name, replaces }: Props): ReactElement {
  const [asking, setAsking] = useState(false);
  const token = useAction("make_token", { onError: toastFailure });

  function make(): void {
    setAsking(false);
    token.mutate({ name });
  }

  return (
    <>
      <Button
        icon={KeyRound}
        busy={token.isPending}
        onClick={replaces ? () => setAsking(true) : make}
      >
        {replaces ? "Replace…" : "Make a token"}
      </Button>
      {asking && (
        <ConfirmDialog
          title={`Replace the token of “${name}”?`}
          verb="Replace token"
          busy={false}
          error={null}
          onConfirm={make}
          onClose={() => setAsking(false)}
        >
          The old one stops working at once. Programs that use it are refused until they have the
          new one.
        </ConfirmDialog>
      )}
      {token.isSuccess && (
        <ShownOnceDialog
          title="Copy the token"
          label="Token"
          secret={token.data}
          onClose={token.reset}
        >
          Whoever has it can start this automation.
        </ShownOnceDialog>
      )}
    </>
  );
}
