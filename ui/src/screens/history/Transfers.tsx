import { useState, type ReactElement } from "react";
import type { Run, Transfer } from "../../api/generated";
import { formatNumber, formatSize } from "../../lib/text";
import { describePace, inBytes, withReading } from "./pace";
import { Part } from "./Part";
import styles from "./Progress.module.css";
import { TransferBar } from "./TransferBar";
import { percentOf, useTransfers } from "./useTransfers";

const MOST_SHOWN = 4;

export function Transfers({ run }: { run: Run }): ReactElement | null {
  const transfers = useTransfers(run);
  if (transfers.length === 0) return null;
  const hidden = transfers.length - MOST_SHOWN;
  return (
    <Part title="Transfers">
      {transfers.slice(0, MOST_SHOWN).map((transfer) => (
        <TransferProgress key={transfer.path} transfer={transfer} />
      ))}
      {hidden > 0 && <p className="caption">And {formatNumber(hidden)} more.</p>}
    </Part>
  );
}

function TransferProgress({ transfer }: { transfer: Transfer }): ReactElement {
  const { path, done, total, seconds } = transfer;
  const at = seconds * 1000;
  const [readings, setReadings] = useState([{ at: 0, done: 0 }]);
  if (readings.at(-1)?.at !== at) setReadings(withReading(readings, { at, done }));
  const percent = percentOf([transfer]);
  const pace = done < total ? describePace(readings, total, inBytes) : "Finishing";
  return (
    <div className={styles.progress}>
      <code className="truncate" title={path}>
        {path}
      </code>
      <TransferBar label={path} percent={percent} />
      <p className={styles.legend}>
        <span>
          {formatSize(done)} of {formatSize(total)}
        </span>
        <span className="muted">{pace ?? "Waiting for data"}</span>
      </p>
    </div>
  );
}
