import type { ReactElement } from "react";
import { useNavigate } from "../../app/route";
import { Button } from "../../components/Button";
import { Callout } from "../../components/Callout";

export function KeyWarning({ text }: { text: string }): ReactElement {
  const navigate = useNavigate();
  const show = (
    <Button onClick={() => navigate({ screen: "library", shelf: "keys" })}>Show keys</Button>
  );
  return (
    <Callout tone="warning" action={show}>
      <strong>{text}</strong> Nothing can be encrypted to an expired key. Import a newer one under
      the same name.
    </Callout>
  );
}
