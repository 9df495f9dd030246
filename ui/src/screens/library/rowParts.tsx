import { Trash2, TriangleAlert } from "lucide-react";
import type { ReactElement } from "react";
import { Badge } from "../../components/Badge";
import { Button } from "../../components/Button";
import { TextCell } from "../../components/Table";

/** For what an automation names, and nobody has stored yet. */
export function Missing(): ReactElement {
  return (
    <Badge tone="warning">
      <TriangleAlert />
      Missing
    </Badge>
  );
}

export function UsedBy({ names }: { names: string[] }): ReactElement {
  return <TextCell text={names.join(", ") || "Not used"} />;
}

export function RemoveButton(props: { name: string; onClick: () => void }): ReactElement {
  return (
    <Button
      variant="ghost"
      icon={Trash2}
      aria-label={`Remove ${props.name}`}
      title="Remove"
      onClick={props.onClick}
    />
  );
}
