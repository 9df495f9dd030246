import { useDroppable } from "@dnd-kit/core";
import { FileText, ShieldAlert, Zap } from "lucide-react";
import { Fragment, useEffect, useState, type ReactElement } from "react";
import { fileName } from "../../../lib/text";
import { TRIGGER, type History } from "../draft/history";
import type { Review } from "../draft/review";
import { branchesOf, KEY, type Branch, type DraftStep, type Slot } from "../draft/tree";
import type { Edits } from "../draft/useEditor";
import { blankStep } from "../forms/steps";
import { triggerEntry } from "../forms/TriggerForm";
import type { DryRun } from "../sample/useDryRun";
import { Card, StepCard } from "./Card";
import { FLOW } from "./Dragging";
import { Strip } from "./DryLine";
import styles from "./Flow.module.css";
import { Gap } from "./Gap";
import { cardElement, onFlowKey } from "./keys";
import { StepDialog } from "./Palette";
import { Tile } from "./Tile";

type Props = { history: History; edits: Edits; review: Review; dry: DryRun };

const BRANCH_NAMES: Partial<Record<Branch, string>> = {
  then: "Then",
  else: "Otherwise",
  steps: "Each time",
};

export function Flow({ history, edits, review, dry }: Props): ReactElement {
  const { draft, chosen, focus } = history;
  const [adding, setAdding] = useState<Slot | null>(null);
  const { setNodeRef } = useDroppable({ id: FLOW });

  useEffect(() => {
    if (focus === 0) return;
    const card = cardElement('[aria-current="true"]');
    card?.focus({ preventScroll: true });
    card?.scrollIntoView({ block: "nearest" });
  }, [focus]);

  const shown = (key: string) =>
    ({
      chosen: key === chosen,
      sentence: review.sentences.get(key),
      mistake: review.faults.get(key)?.[0]?.message,
      unfilled: review.faults.get(key)?.[0]?.unfilled,
      onChoose: edits.choose,
    }) as const;

  function list(
    steps: DraftStep[] = [],
    parent: string | null,
    branch: Branch,
    name: string,
  ): ReactElement {
    const gap = (index: number, invitation?: string): ReactElement => (
      <Gap
        {...{ parent, branch, index, invitation }}
        label={invitation ? name : `${name}, place ${index + 1}`}
        onAdd={setAdding}
      />
    );
    const open = steps.length === 0 || (parent === null && branch === "steps");
    return (
      <div className={styles.list} role="group" aria-label={name}>
        {steps.map((step, index) => (
          <Fragment key={step[KEY]}>
            {gap(index)}
            <div data-step={step[KEY]}>
              <StepCard {...shown(step[KEY])} step={step} outcome={dry.outcomes.get(step[KEY])} />
              {branchesOf(step).length > 0 && (
                <div className={styles.branches}>
                  {branchesOf(step).map((inner) => (
                    <div key={inner} className={styles.branch}>
                      <span aria-hidden>{BRANCH_NAMES[inner]}</span>
                      {list(step[inner], step[KEY], inner, BRANCH_NAMES[inner] ?? inner)}
                    </div>
                  ))}
                </div>
              )}
            </div>
          </Fragment>
        ))}
        {gap(steps.length, open ? "Add a step" : undefined)}
      </div>
    );
  }

  const input = dry.report?.passes[0]?.sample;
  return (
    <div className={styles.canvas} data-stale={dry.stale}>
      <div
        ref={setNodeRef}
        className={styles.flow}
        data-flow
        onKeyDown={(event) => onFlowKey(event, draft, edits, setAdding)}
      >
        <Card
          {...shown(TRIGGER)}
          cardKey={TRIGGER}
          tile={<Tile icon={triggerEntry(draft.trigger)?.icon ?? Zap} group={TRIGGER} />}
          label="Trigger"
          sentence={review.sentences.get(TRIGGER) ?? triggerEntry(draft.trigger)?.label}
        >
          {input?.file && (
            <Strip
              look={{ label: "Sample", tone: "accent", icon: FileText }}
              lines={[
                fileName(input.file) + (input.line ? `, line ${input.line}` : ""),
                input.data,
              ]}
            />
          )}
        </Card>
        {list(draft.steps, null, "steps", "Steps")}
        <div className={styles.errors}>
          <h2>
            <ShieldAlert />
            If anything fails
          </h2>
          {list(draft.on_error, null, "on_error", "If anything fails")}
        </div>
      </div>
      {adding && (
        <StepDialog
          onChoose={(type) => edits.add(blankStep(type), adding)}
          onClose={() => setAdding(null)}
        />
      )}
    </div>
  );
}
