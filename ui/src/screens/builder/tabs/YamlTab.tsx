import { useEffect, useRef, useState, type ReactElement } from "react";
import { call } from "../../../api/call";
import { Callout } from "../../../components/Callout";
import { CopyButton } from "../../../components/CopyButton";
import { CodeArea } from "../../../components/Form";
import { Message } from "../../../components/Message";
import { toastFailure } from "../../../components/toasts";
import { useHold } from "../../../lib/holds";
import { adoptDraft } from "../draft/adopt";
import type { Review } from "../draft/review";
import type { Draft } from "../draft/tree";
import type { Edits } from "../draft/useEditor";
import styles from "./Tabs.module.css";

type Props = {
  draft: Draft;
  edits: Edits;
  review: Review;
  /** Why the text is no draft. While there is a reason, nothing is saved. */
  unreadable?: string;
  onUnreadable: (reason?: string) => void;
  hidden: boolean;
};

export function YamlTab(props: Props): ReactElement {
  const { draft, edits, review, unreadable, onUnreadable, hidden } = props;
  const [text, setText] = useState<string>();
  const latest = useRef<string>(undefined);
  /** The draft that the text gave. Writing it back would move the cursor and drop comments. */
  const typed = useRef<Draft>(undefined);
  useHold(unreadable !== undefined);

  useEffect(() => {
    if (draft === typed.current) return undefined;
    let wanted = true;
    call("to_yaml", { value: draft }).then((yaml) => {
      if (!wanted) return;
      typed.current = undefined;
      setText(yaml);
      onUnreadable(undefined);
    }, toastFailure);
    return () => {
      wanted = false;
    };
  }, [draft, onUnreadable]);

  async function read(next: string): Promise<void> {
    latest.current = next;
    setText(next);
    const parsed = await call("from_yaml", { text: next })
      .then(({ value }) => adoptDraft(value))
      .catch((error: unknown) => (error as Error).message);
    if (latest.current !== next) return;
    onUnreadable(typeof parsed === "string" ? parsed : undefined);
    if (typeof parsed === "string") return;
    typed.current = parsed;
    edits.change(() => parsed, "yaml");
  }

  return (
    <div className={styles.yaml} hidden={hidden}>
      <div className={styles.tools}>
        <p className="muted">The same automation as text. What you change here changes the flow.</p>
        <CopyButton key={text} text={text ?? ""} label="Copy the YAML" />
      </div>
      {text !== undefined && (
        <CodeArea
          aria-label="The automation as YAML"
          aria-invalid={unreadable !== undefined}
          wrap="off"
          value={text}
          onChange={(next) => void read(next)}
        />
      )}
      <div className={styles.problems} role="log" aria-label="Mistakes" tabIndex={0}>
        {unreadable !== undefined ? (
          <Callout tone="danger">
            <Message text={unreadable} /> (The flow keeps the last text that could be read.)
          </Callout>
        ) : (
          review.errors.map(({ field, message }, index) => (
            <Callout key={index} tone="danger">
              {field && <code>{field}: </code>}
              <Message text={message} />
            </Callout>
          ))
        )}
      </div>
    </div>
  );
}
