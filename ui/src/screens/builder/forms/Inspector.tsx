import { CopyPlus, Settings2, Trash2, Zap } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { messageOutside, type Fault } from "../../../api/faults";
import { Button } from "../../../components/Button";
import { Callout } from "../../../components/Callout";
import { Stack } from "../../../components/Form";
import { Message } from "../../../components/Message";
import { stepKind } from "../../history/stepKinds";
import { textOf } from "../draft/adopt";
import { AUTOMATION, TRIGGER } from "../draft/history";
import { locate, outlineOf, updateStep, withField, type Draft, type Fields } from "../draft/tree";
import type { Edits } from "../draft/useEditor";
import { StepTile, Tile } from "../flow/Tile";
import { readsFile, useRecord, useSource } from "../reading/useSource";
import { DryDetails } from "../sample/DryDetails";
import { SampleBar } from "../sample/SampleBar";
import { sampleFor, type DryRun } from "../sample/useDryRun";
import type { Sampling } from "../sample/useSample";
import { SendTest } from "../send/SendTest";
import { AUTOMATION_FIELDS, AutomationForm } from "./AutomationForm";
import { FormBoundary } from "./FormBoundary";
import styles from "./Inspector.module.css";
import { ScopeContext, type Scope } from "./scope";
import { COMMON_FIELDS, entryOf } from "./steps";
import { TriggerForm } from "./TriggerForm";

type Props = {
  draft: Draft;
  chosen: string;
  edits: Edits;
  faults: Fault[];
  sampling: Sampling;
  dry: DryRun;
  /** Whether saving leaves it switched on, if the draft does not say. */
  isOn: boolean;
};

/** What differs between the forms of the automation, the trigger and a step. */
type Subject = {
  title: string;
  about?: string;
  tile: ReactNode;
  tools?: ReactNode;
  values: Fields;
  set: (draft: Draft, name: string, value: unknown) => Draft;
  form: ReactNode;
};

function subjectOf({ draft, chosen, edits, sampling, isOn }: Props): Subject {
  if (chosen === AUTOMATION) {
    const tile = <Tile icon={Settings2} />;
    const about = "Its name, zone and parameters";
    return {
      title: "Automation",
      about,
      tile,
      values: draft,
      set: withField,
      form: <AutomationForm isOn={isOn} />,
    };
  }
  const step = locate(draft, chosen)?.step;
  if (!step) {
    return {
      title: "Trigger",
      about: "What starts a run",
      tile: <Tile icon={Zap} group={TRIGGER} />,
      values: draft.trigger,
      set: (now, name, value) => ({ ...now, trigger: withField(now.trigger, name, value) }),
      form: <TriggerForm {...{ draft, edits }} />,
    };
  }
  const entry = entryOf(step.type);
  return {
    title: stepKind(step.type).label,
    about: entry?.about,
    tile: <StepTile type={step.type} />,
    tools: (
      <>
        <Button
          variant="ghost"
          icon={CopyPlus}
          aria-label="Duplicate step"
          title="Duplicate (Ctrl+D)"
          onClick={() => edits.add(step)}
        />
        <Button
          variant="ghost"
          icon={Trash2}
          aria-label="Delete step"
          title="Delete (Del)"
          onClick={() => edits.remove(chosen)}
        />
      </>
    ),
    values: step,
    set: (now, name, value) => updateStep(now, chosen, (old) => withField(old, name, value)),
    form: (
      <>
        {entry?.form}
        {entry?.sends && <SendTest {...{ draft, sampling }} step={textOf(step.id)} />}
        {COMMON_FIELDS}
      </>
    ),
  };
}

/** The chosen card's form, above the sample that its fields are tried on. */
export function Inspector(props: Props): ReactElement {
  const { draft, chosen, edits, faults, sampling, dry } = props;
  const { title, about, tile, tools, values, set, form } = subjectOf(props);
  const outcome = dry.outcomes.get(chosen);
  const step = locate(draft, chosen)?.step;
  const context = {
    automation: outlineOf(draft),
    step: textOf(values.id) || null,
    sample: sampleFor(sampling.sample, outcome),
  };
  const source = useSource(draft, step, context, sampling);
  const record = useRecord(step, context, source);
  const scope: Scope = {
    values,
    faults,
    set: (name, value, part = "") =>
      edits.change((now) => set(now, name, value), `${chosen} ${name} ${part}`),
    context,
    recordContext: record && { ...context, sample: record },
    source,
  };
  const stepReads = record !== undefined || readsFile(step);
  // A card shows its own mistake, whatever the field. The automation has no card.
  const stray = chosen === AUTOMATION ? messageOutside(faults, AUTOMATION_FIELDS) : undefined;
  const general = stray ?? faults.find(({ field }) => field === null)?.message;

  return (
    <section className={styles.inspector} aria-label="Settings of the chosen card">
      <div className={styles.heading}>
        {tile}
        <div>
          <h2>{title}</h2>
          <p className="caption truncate">{about}</p>
        </div>
        {tools}
      </div>
      <div key={chosen} className={styles.form} data-form>
        <ScopeContext value={scope}>
          <Stack>
            {general && (
              <Callout tone="danger">
                <Message text={general} />
              </Callout>
            )}
            <FormBoundary>{form}</FormBoundary>
            {outcome && <DryDetails outcome={outcome} sample={context.sample} />}
          </Stack>
        </ScopeContext>
      </div>
      {/* A schedule brings no file, though a past run or a step that reads can have a sample. */}
      {(draft.trigger.type !== "schedule" || sampling.file !== null || stepReads) && (
        <SampleBar
          {...{ draft, sampling, stepReads }}
          context={step && (scope.recordContext ?? context)}
        />
      )}
    </section>
  );
}
