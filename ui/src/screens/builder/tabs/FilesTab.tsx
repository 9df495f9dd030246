import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { FolderOpen, RotateCw } from "lucide-react";
import { useState, type ReactElement } from "react";
import { call } from "../../../api/call";
import type { FileState, SeenFile } from "../../../api/generated";
import { useAction } from "../../../api/hooks";
import { LIVE } from "../../../api/live";
import { historyOf, useNavigate } from "../../../app/route";
import { Badge } from "../../../components/Badge";
import { Button } from "../../../components/Button";
import { Callout } from "../../../components/Callout";
import { SearchField } from "../../../components/Fields";
import { Message } from "../../../components/Message";
import { Notice, Pending } from "../../../components/States";
import { STATUSES } from "../../../components/Status";
import { Time } from "../../../components/Time";
import { toastFailure, toastSuccess } from "../../../components/toasts";
import { counted, formatNumber, formatSize } from "../../../lib/text";
import styles from "./Tabs.module.css";

const PAGE = 200;
const LOOKS: Record<FileState, (typeof STATUSES)["failed"]> = {
  waiting: STATUSES.waiting,
  running: STATUSES.running,
  done: { ...STATUSES.succeeded, label: "Done" },
  failed: STATUSES.failed,
  passed_over: { ...STATUSES.skipped, label: "Passed over" },
};

/** Each file that the trigger has seen, and why it is where it is. */
export function FilesTab({ name }: { name: string }): ReactElement {
  const [search, setSearch] = useState("");
  const [limit, setLimit] = useState(PAGE);
  const listing = useQuery({
    queryKey: [LIVE, "list_files", name, search, limit],
    queryFn: () => call("list_files", { name, search, limit }),
    placeholderData: keepPreviousData,
  });
  const { files = [], total = 0, problem = null } = listing.data ?? {};

  return (
    <div className={styles.files}>
      <div className={styles.tools}>
        <p className="muted">{listing.data && counted(total, "file")}</p>
        <SearchField label="Search files" value={search} onChange={setSearch} />
        <Button
          icon={RotateCw}
          aria-label="Look again"
          title="Look again"
          onClick={() => void listing.refetch()}
        />
      </div>
      {problem !== null && (
        <Callout tone="warning">
          <Message text={problem} />
        </Callout>
      )}
      {!listing.data && <Pending query={listing} what="the files" />}
      {listing.data && files.length === 0 && (
        <Notice icon={FolderOpen} title={search ? "No file has such a name" : "No files yet"}>
          Each file that comes into the folder is listed here, with what became of it.
        </Notice>
      )}
      {files.length > 0 && (
        <ul aria-label="Files">
          {files.map((file, index) => (
            <FileRow key={`${file.path} ${file.run ?? index}`} name={name} file={file} />
          ))}
        </ul>
      )}
      {files.length < total && (
        <Button onClick={() => setLimit(limit + PAGE)}>Show more of {formatNumber(total)}</Button>
      )}
    </div>
  );
}

function FileRow({ name, file }: { name: string; file: SeenFile }): ReactElement {
  const navigate = useNavigate();
  const again = useAction("process_again", {
    onSuccess: () => toastSuccess(`“${file.name}” will be processed again.`),
    onError: toastFailure,
  });
  const { label, tone, icon: Icon } = LOOKS[file.state];
  const settled = file.state !== "waiting" && file.state !== "running";
  return (
    <li>
      <div>
        <Badge tone={tone}>
          <Icon />
          {label}
        </Badge>
      </div>
      <div>
        <p className="truncate" title={file.path}>
          {file.name}
        </p>
        <p className="caption">{file.reason}</p>
      </div>
      <span className="caption">{formatSize(file.size)}</span>
      <span className="caption">{file.modified && <Time at={file.modified} format="short" />}</span>
      <div className={styles.actions}>
        {file.run !== null && (
          <Button variant="ghost" onClick={() => navigate(historyOf(name, file.run))}>
            Open run
          </Button>
        )}
        {file.is_there && settled && (
          <Button
            busy={again.isPending}
            aria-label={`Process again: ${file.name}`}
            onClick={() => again.mutate({ name, path: file.path })}
          >
            Process again
          </Button>
        )}
      </div>
    </li>
  );
}
