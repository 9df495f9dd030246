import { ArrowUp, File, Folder, FolderOpen, Plus, Server } from "lucide-react";
import { useState, type ReactElement } from "react";
import { useSnapshot } from "../../../api/hooks";
import { Button } from "../../../components/Button";
import { Dialog } from "../../../components/Dialog";
import { Notice, Pending } from "../../../components/States";
import { counted, formatSize } from "../../../lib/text";
import { KINDS, siteOf } from "../../locations/kinds";
import { LocationDialog } from "../../locations/LocationDialog";
import { useLocations } from "../../locations/useLocations";
import { PickFrame, PickRow } from "../PickList";

type Props = {
  /** The path so far. Browsing starts in its location. */
  from: string;
  foldersOnly: boolean;
  onChoose: (path: string) => void;
  onClose: () => void;
};

export function BrowseDialog({ from, foldersOnly, onChoose, onClose }: Props): ReactElement {
  // The folders opened so far, each ending in `/`. With none, the locations are listed.
  const [trail, setTrail] = useState<string[]>(() => [...(/^[\w-]+:\//.exec(from) ?? [])]);
  const [adding, setAdding] = useState(false);
  const folder = trail.at(-1);
  const enter = (path: string): void => setTrail([...trail, `${path}/`]);

  function choose(path: string): void {
    onChoose(foldersOnly ? path.replace(/([^:])\/$/, "$1") : path);
    onClose();
  }

  if (adding) {
    const onSaved = (name: string): void => {
      setTrail([`${name}:/`]);
      setAdding(false);
    };
    return <LocationDialog purpose="files" onSaved={onSaved} onClose={() => setAdding(false)} />;
  }
  return (
    <Dialog
      title={foldersOnly ? "Choose a folder" : "Choose a folder or a file"}
      description="Open a location, then the folder that you want."
      onSubmit={() => folder !== undefined && choose(folder)}
      onClose={onClose}
      buttons={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={folder === undefined}>
            Use this folder
          </Button>
        </>
      }
    >
      <PickFrame
        place={folder}
        bar={
          <>
            <Button
              variant="ghost"
              icon={ArrowUp}
              aria-label="Up one folder"
              disabled={folder === undefined}
              onClick={() => setTrail(trail.slice(0, -1))}
            />
            {folder === undefined ? <span>Locations</span> : <code>{folder}</code>}
            <Button variant="ghost" icon={Plus} onClick={() => setAdding(true)}>
              Add location
            </Button>
          </>
        }
      >
        {folder === undefined ? (
          <Locations onEnter={(name) => enter(`${name}:`)} />
        ) : (
          <Entries path={folder} onEnter={enter} onFile={foldersOnly ? undefined : choose} />
        )}
      </PickFrame>
    </Dialog>
  );
}

function Locations({ onEnter }: { onEnter: (name: string) => void }): ReactElement {
  const locations = useLocations("files");
  if (!locations.isSuccess) return <Pending query={locations} what="the locations" />;
  if (locations.data.length === 0) {
    return (
      <Notice icon={Server} title="No locations yet">
        Add a folder on this computer, a server or cloud storage.
      </Notice>
    );
  }
  return (
    <>
      {locations.data.map(({ name, location }) => (
        <PickRow
          key={name}
          icon={KINDS[location.type].icon}
          label={name}
          detail={siteOf(location)}
          onPick={() => onEnter(name)}
        />
      ))}
    </>
  );
}

type EntriesProps = {
  path: string;
  onEnter: (path: string) => void;
  onFile?: (path: string) => void;
};

function Entries({ path, onEnter, onFile }: EntriesProps): ReactElement {
  const entries = useSnapshot("browse", { path });
  if (!entries.isSuccess) return <Pending query={entries} what="the folder" />;
  const shown = entries.data.filter(({ is_folder }) => is_folder || onFile);
  if (shown.length === 0) {
    return (
      <Notice icon={FolderOpen} title="No folders in here">
        It holds {counted(entries.data.length, "file")}.
      </Notice>
    );
  }
  return (
    <>
      {shown.map((entry) => (
        <PickRow
          key={entry.path}
          icon={entry.is_folder ? Folder : File}
          label={entry.name}
          detail={entry.is_folder ? "" : formatSize(entry.size)}
          onPick={() => (entry.is_folder ? onEnter : onFile)?.(entry.path)}
        />
      ))}
    </>
  );
}
