import { FileText, FolderOpen, Upload } from "lucide-react";
import { useRef, type ReactElement } from "react";
import type { SampleFile } from "../../../api/generated";
import { useSnapshot } from "../../../api/hooks";
import { Button } from "../../../components/Button";
import { Dialog } from "../../../components/Dialog";
import { Notice, Pending } from "../../../components/States";
import { formatSize } from "../../../lib/text";
import type { Draft } from "../draft/tree";
import { PickFrame, PickRow } from "../PickList";
import { takeFile } from "./dropped";
import { folderOf, selectionOf } from "./useSample";

type Props = { draft: Draft; onChoose: (file: SampleFile) => void; onClose: () => void };

export function SampleDialog({ draft, onChoose, onClose }: Props): ReactElement {
  const picker = useRef<HTMLInputElement>(null);
  const folder = folderOf(draft);
  return (
    <Dialog
      title="Choose a sample"
      description="Fields show their result on it as you type. The file is only read."
      onSubmit={onClose}
      onClose={onClose}
      buttons={<Button onClick={onClose}>Cancel</Button>}
    >
      <PickFrame
        bar={
          <>
            {folder ? <code>{folder}</code> : <span>No watched folder</span>}
            <Button variant="ghost" icon={Upload} onClick={() => picker.current?.click()}>
              From this computer
            </Button>
          </>
        }
      >
        {folder ? <Watched {...{ draft, onChoose }} /> : <Nothing title="Drop a file here" />}
      </PickFrame>
      <input
        ref={picker}
        type="file"
        hidden
        onChange={(event) => takeFile(event.target.files?.[0], onChoose)}
      />
    </Dialog>
  );
}

function Nothing({ title }: { title: string }): ReactElement {
  return (
    <Notice icon={FolderOpen} title={title}>
      Any file from this computer will do as a sample.
    </Notice>
  );
}

function Watched({ draft, onChoose }: Omit<Props, "onClose">): ReactElement {
  const listing = useSnapshot("list_samples", { automation: selectionOf(draft) });
  if (!listing.isSuccess) return <Pending query={listing} what="the folder" />;
  if (listing.data.total === 0) return <Nothing title="No matching files. Drop one here" />;
  return (
    <>
      {listing.data.files.map(({ path, name, size }) => (
        <PickRow
          key={path}
          icon={FileText}
          label={name}
          detail={formatSize(size)}
          onPick={() => onChoose({ kind: "path", path })}
        />
      ))}
    </>
  );
}
