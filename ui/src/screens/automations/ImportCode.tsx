import type { ReactElement } from "react";
import type { HeldCode } from "../../api/generated";
import { Callout } from "../../components/Callout";
import { CodeBlock } from "../../components/CodeBlock";
import styles from "./ImportDialog.module.css";

/** The scripts and commands of a workspace file, to be read before they can run. */
export function ImportCode({ code }: { code: HeldCode[] }): ReactElement {
  return (
    <section className={styles.verdict} aria-label="Code in the file">
      <Callout tone="warning">
        <strong>This holds code.</strong> A script can use your locations and secrets, and a
        command can do all that you can on this computer. Read it, and tick the box below it to go on.
      </Callout>
      {code.map(({ place, is_command, text }, index) => (
        <div key={index}>
          <p className="caption">{`${place} · ${is_command ? "a command" : "JavaScript"}`}</p>
          <CodeBlock label={place}>{text}</CodeBlock>
        </div>
      ))}
    </section>
  );
}
