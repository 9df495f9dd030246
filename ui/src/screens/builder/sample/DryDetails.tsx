import type { ReactElement } from "react";
import type { Sample } from "../../../api/generated";
import { CodeBlock } from "../../../components/CodeBlock";
import { Section } from "../../../components/Section";
import type { Outcome } from "./useDryRun";

const MOST_CHARACTERS = 4000;

/** In full, what the card shows of the dry run in short. */
export function DryDetails({
  outcome,
  sample,
}: {
  outcome: Outcome;
  sample: Sample;
}): ReactElement {
  const { path, detail, result, error } = outcome;
  const parts = {
    Input: sample.data,
    Target: path,
    Content: detail,
    Result: result,
    Problem: error,
  };
  return (
    <Section title="In the dry run">
      <Parts parts={parts} />
    </Section>
  );
}

/** Each text that there is, under its label. */
export function Parts({ parts }: { parts: Record<string, string | null> }): ReactElement {
  return (
    <>
      {Object.entries(parts).map(
        ([label, text]) =>
          text && (
            <div key={label}>
              <p className="caption">{label}</p>
              <CodeBlock label={label}>
                {text.length > MOST_CHARACTERS ? `${text.slice(0, MOST_CHARACTERS)}…` : text}
              </CodeBlock>
            </div>
          ),
      )}
    </>
  );
}
