import { Folder, FolderOpen } from "lucide-react";
import type { ReactElement } from "react";
import { useSnapshot } from "../../api/hooks";
import { Notice, Pending } from "../../components/States";
import { Time } from "../../components/Time";
import { formatSize } from "../../lib/text";
import styles from "./SourceFiles.module.css";

type Props = { name: string; folder: string; chosen: string; onChoose: (path: string) => void };

/** The newest files in an automation's folder, to choose one from. */
export function SourceFiles({ folder, ...rest }: Props): ReactElement {
  return (
    <div className={styles.frame}>
      <p className={styles.folder}>
        <Folder />
        <code>{folder}</code>
      </p>
      <div className={styles.pane}>
        <Choices {...rest} />
      </div>
    </div>
  );
}

function Choices({ name, chosen, onChoose }: Omit<Props, "folder">): ReactElement {
  const files = useSnapshot("list_source", { name });
  if (!files.isSuccess) return <Pending query={files} what="the folder" />;
  if (files.data.length === 0) {
    return (
      <Notice icon={FolderOpen} title="This folder is empty">
        You can still type the path of a file somewhere else.
      </Notice>
    );
  }
  return (
    <div className={styles.files} role="radiogroup" aria-label="Files, newest first">
      {files.data.map((file) => (
        <label key={file.path} className={styles.file}>
          <input
            type="radio"
            name="file"
            checked={file.path === chosen}
            onChange={() => onChoose(file.path)}
          />
          <span className="truncate" title={file.path}>
            {file.name}
          </span>
          <span className="caption">{formatSize(file.size)}</span>
          <span className="caption">
            {file.modified && <Time at={file.modified} format="short" />}
          </span>
        </label>
      ))}
    </div>
  );
}
