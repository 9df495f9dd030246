import { Pencil, PlugZap, Server, TriangleAlert } from "lucide-react";
import { useState, type ReactElement } from "react";
import type { LocationSummary } from "../../api/generated";
import { useLive } from "../../api/hooks";
import { Badge } from "../../components/Badge";
import { Button } from "../../components/Button";
import { RemoveDialog } from "../../components/RemoveDialog";
import { Cell, TextCell } from "../../components/Table";
import { Collection } from "../library/Collection";
import { RemoveButton, UsedBy } from "../library/rowParts";
import { addressOf, KINDS } from "./kinds";
import { LocationDialog } from "./LocationDialog";

const COLUMNS = [
  { title: "Name", width: "27%" },
  { title: "Address" },
  { title: "Used by", width: "19%" },
  { title: "Actions", width: 164, hideTitle: true },
];

export function LocationsScreen(): ReactElement {
  const locations = useLive("list_locations", {});
  const listeners = useLive("list_listeners", {}).data ?? [];
  const [open, setOpen] = useState<{ name?: string; testFirst?: boolean } | null>(null);
  const [removing, setRemoving] = useState<LocationSummary | null>(null);

  function row(summary: LocationSummary): ReactElement {
    const { name, location, used_by } = summary;
    const { icon: Icon, label } = KINDS[location.type];
    return (
      <tr key={name}>
        <Cell>
          <Icon role="img" aria-label={label} />
          <strong className="truncate">{name}</strong>
          {location.type === "sftp" && !location.host_key && (
            <Badge tone="warning">
              <TriangleAlert />
              Unconfirmed
            </Badge>
          )}
          {listeners.some(({ inbox, problem }) => inbox === name && problem !== null) && (
            <Badge tone="danger">
              <TriangleAlert />
              Not listening
            </Badge>
          )}
        </Cell>
        <TextCell code text={addressOf(location)} />
        <UsedBy names={used_by} />
        <Cell end>
          <Button
            icon={PlugZap}
            aria-label={`Test connection: ${name}`}
            title="Test connection"
            onClick={() => setOpen({ name, testFirst: true })}
          >
            Test
          </Button>
          <Button
            variant="ghost"
            icon={Pencil}
            aria-label={`Edit ${name}`}
            title="Edit"
            onClick={() => setOpen({ name })}
          />
          <RemoveButton name={name} onClick={() => setRemoving(summary)} />
        </Cell>
      </tr>
    );
  }

  return (
    <>
      <Collection
        title="Locations"
        noun="location"
        icon={Server}
        purpose="A location is where your files are: an SFTP or FTP server, cloud storage, or a folder on this computer. So are a mail server, a mailbox, and an inbox that partners upload to. Add it once, and use it in any automation."
        query={locations}
        columns={COLUMNS}
        row={row}
        onAdd={() => setOpen({})}
      />
      {open && <LocationDialog {...open} onClose={() => setOpen(null)} />}
      {removing && (
        <RemoveDialog
          method="remove_location"
          name={removing.name}
          usedBy={removing.used_by}
          onClose={() => setRemoving(null)}
        >
          Filewright forgets how to reach it. The files there stay as they are.
        </RemoveDialog>
      )}
    </>
  );
}
