import { CircleX, Upload, X } from "lucide-react";
import { useSyncExternalStore, type ReactElement } from "react";
import { Badge } from "../../../components/Badge";
import { Button } from "../../../components/Button";
import { FileButton } from "../../../components/FileButton";
import { Message } from "../../../components/Message";
import { useDrop } from "../../../components/useDrop";
import { formatSize } from "../../../lib/text";
import { TransferBar } from "../../history/TransferBar";
import { inFormWords } from "../draft/wording";
import styles from "./Arrivals.module.css";
import { currentOutbox, dismiss, send, watchOutbox, type Outgoing } from "./outbox";

/** Takes files for an `upload` trigger, and lists those that have no run yet. */
export function SendFiles({ name }: { name: string }): ReactElement {
  const outbox = useSyncExternalStore(watchOutbox, currentOutbox);
  const own = outbox.filter(({ automation }) => automation === name);
  const take = (file: File): void => send(name, file);
  useDrop((files) => files.forEach(take));
  return (
    <>
      <div className={styles.drop}>
        <h2>Send files</h2>
        <p className="muted">Drop them anywhere on this window. Each starts a run.</p>
        <FileButton multiple onChoose={take} />
      </div>
      {own.length > 0 && (
        <ul className={styles.rows} aria-label="Files being sent">
          {own.map((outgoing) => (
            <OutgoingRow key={outgoing.id} {...outgoing} />
          ))}
        </ul>
      )}
    </>
  );
}

function OutgoingRow({ id, file, sentBytes, refusal }: Outgoing): ReactElement {
  const { name, size } = file;
  const isRefused = refusal !== undefined;
  const verb = isRefused ? "Dismiss" : "Stop sending";
  return (
    <li>
      <div>
        <Badge tone={isRefused ? "danger" : "accent"}>
          {isRefused ? <CircleX /> : <Upload />}
          {isRefused ? "Not sent" : "Sending"}
        </Badge>
      </div>
      <div>
        <p className="truncate" title={name}>
          {name}
        </p>
        {isRefused ? (
          <p className="caption" role="alert">
            <Message text={inFormWords(refusal)} />
          </p>
        ) : (
          <>
            <TransferBar label={name} percent={Math.floor((100 * sentBytes) / Math.max(size, 1))} />
            <p className="caption">
              {formatSize(sentBytes)} of {formatSize(size)}
            </p>
          </>
        )}
      </div>
      <Button
        variant="ghost"
        icon={X}
        aria-label={`${verb}: ${name}`}
        title={verb}
        disabled={!isRefused && sentBytes > 0 && sentBytes === size}
        onClick={() => dismiss(id)}
      />
    </li>
  );
}
