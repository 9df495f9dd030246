import { Play } from "lucide-react";
import { useState, type ReactElement } from "react";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { PathField } from "../../components/Fields";
import { useStartRun } from "./actions";
import { SourceFiles } from "./SourceFiles";

type Props = { name: string; folder: string; onClose: () => void };

export function RunNowDialog({ name, folder, onClose }: Props): ReactElement {
  const [file, setFile] = useState("");
  const start = useStartRun();
  return (
    <Dialog
      title={`Run “${name}” now`}
      description="Choose a file. It runs even if it has been processed before."
      error={start.error}
      onSubmit={() => start.mutate({ name, file, params: {} })}
      onClose={onClose}
      buttons={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button
            type="submit"
            variant="primary"
            icon={Play}
            busy={start.isPending}
            disabled={!file}
          >
            Run
          </Button>
        </>
      }
    >
      <SourceFiles name={name} folder={folder} chosen={file} onChoose={setFile} />
      <PathField
        label="Or type a path"
        placeholder={`${folder.replace(/\/$/, "")}/…`}
        value={file}
        onChange={setFile}
      />
    </Dialog>
  );
}
