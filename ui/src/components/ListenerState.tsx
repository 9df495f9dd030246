import { RadioTower } from "lucide-react";
import type { ReactElement } from "react";
import type { Listener } from "../api/generated";
import { Callout } from "./Callout";
import styles from "./ListenerState.module.css";
import { Message } from "./Message";

/** Whether one of Filewright's own ports is open, and to whom. */
export function ListenerState({ listener }: { listener?: Listener }): ReactElement | null {
  if (!listener) return null;
  const { url, is_loopback, problem } = listener;
  if (problem !== null) {
    return (
      <Callout tone="danger" role="alert">
        <Message text={`${problem}. Filewright keeps trying.`} />
      </Callout>
    );
  }
  return (
    <>
      <p className={styles.open} role="status">
        <RadioTower data-tone="success" />
        <span>
          Listening on <code>{url}</code>, for{" "}
          {is_loopback ? "this computer only" : "other computers too"}.
        </span>
      </p>
      {!is_loopback && url.startsWith("http:") && (
        <Callout tone="warning">
          Without HTTPS, anyone on the network can read the tokens and the files. Give a certificate
          and its key in Settings.
        </Callout>
      )}
    </>
  );
}
