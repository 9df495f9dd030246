import { useEffect, useRef, type ReactElement } from "react";
import { Callout } from "../../components/Callout";
import { Checkbox } from "../../components/Form";
import styles from "./Fingerprint.module.css";

type Props = {
  offered: string;
  /** The key that was trusted so far. */
  pinned: string | null;
  checked: boolean;
  onCheck: (checked: boolean) => void;
};

/** Asks whether a server's key is the right one. A changed key takes a second, deliberate step. */
export function Fingerprint({ offered, pinned, checked, onCheck }: Props): ReactElement {
  const question = useRef<HTMLDivElement>(null);
  useEffect(() => question.current?.focus(), []);

  return (
    <div ref={question} className={styles.question} role="group" aria-label="Key" tabIndex={-1}>
      {pinned === null ? (
        <p>
          This server is new to Filewright. Compare its fingerprint with the one that its owner gave
          you. No password or key is sent until you trust it.
        </p>
      ) : (
        <Callout tone="danger" role="alert">
          <strong>This server’s key has changed.</strong> Its owner may have replaced it, or someone
          may be posing as the server. Ask the owner before you go on. No password or key was sent.
        </Callout>
      )}
      <dl className={styles.keys}>
        {pinned !== null && <Key label="Trusted" value={pinned} />}
        <Key label={pinned === null ? "Fingerprint" : "Shown now"} value={offered} />
      </dl>
      {pinned !== null && (
        <Checkbox
          label="The owner has confirmed the new fingerprint"
          checked={checked}
          onChange={onCheck}
        />
      )}
    </div>
  );
}

export function Key({ label, value }: { label: string; value: string }): ReactElement {
  return (
    <>
      <dt className="caption">{label}</dt>
      <dd>
        <code>{value}</code>
      </dd>
    </>
  );
}
