import { Send } from "lucide-react";
import { useEffect, useRef, type ReactElement } from "react";
import { faultOf } from "../../../api/faults";
import type { DryStep } from "../../../api/generated";
import { useAction } from "../../../api/hooks";
import { Button } from "../../../components/Button";
import { Callout } from "../../../components/Callout";
import { Stack } from "../../../components/Form";
import { Message } from "../../../components/Message";
import { Section } from "../../../components/Section";
import { StatusIcon } from "../../../components/Status";
import type { Draft } from "../draft/tree";
import { inFormWords } from "../draft/wording";
import { Hint } from "../forms/fields";
import { Parts } from "../sample/DryDetails";
import type { Sampling } from "../sample/useSample";
import styles from "./SendTest.module.css";

type Props = { draft: Draft; step: string; sampling: Sampling };

/** Really sends one step, on the sample's line, and shows what came of it. */
export function SendTest({ draft, step, sampling: { file, line, name } }: Props): ReactElement {
  const test = useAction("send_test");
  const outcome = useRef<HTMLDivElement>(null);
  const { data, error } = test;
  useEffect(() => {
    if (data ?? error) outcome.current?.scrollIntoView({ block: "nearest" });
  }, [data, error]);

  return (
    <Section title="Test">
      <Hint>
        This really sends, once{file && `, with the data of ${name}`}. No other step sends or
        changes anything.
      </Hint>
      <div>
        <Button
          icon={Send}
          busy={test.isPending}
          onClick={() => test.mutate({ automation: draft, file, line, step })}
        >
          Send a test
        </Button>
      </div>
      <div ref={outcome} className={styles.outcome} role="status" aria-label="Outcome of the test">
        {error && (
          <Callout tone="danger">
            <strong>{faultOf(error).field ? "Finish the draft first." : "Not sent."}</strong>{" "}
            <Message text={inFormWords(error.message)} />
          </Callout>
        )}
        {data && <Answer {...data} />}
      </div>
    </Section>
  );
}

function Answer({ type, is_unknown, request, result, error }: DryStep): ReactElement {
  return (
    <Stack>
      {error === null && !is_unknown ? (
        <p className={styles.sent}>
          <StatusIcon status="succeeded" /> The test was sent.
        </p>
      ) : (
        <Callout tone={is_unknown ? "warning" : "danger"}>
          <strong>{is_unknown ? "Not sent." : "The test failed."}</strong>{" "}
          <Message text={inFormWords(error ?? "")} />
        </Callout>
      )}
      {/* The result of a message only repeats what was sent. */}
      <Parts parts={{ Request: request, Answer: type === "webhook" ? result : null }} />
    </Stack>
  );
}
