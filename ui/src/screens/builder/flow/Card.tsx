import { useDraggable } from "@dnd-kit/core";
import { CircleAlert, GripVertical } from "lucide-react";
import { memo, type ComponentProps, type ReactElement, type ReactNode } from "react";
import { Badge } from "../../../components/Badge";
import { Message } from "../../../components/Message";
import { stepKind } from "../../history/stepKinds";
import { textOf } from "../draft/adopt";
import { TRIGGER } from "../draft/history";
import { branchesOf, KEY, type DraftStep } from "../draft/tree";
import { entryOf } from "../forms/steps";
import type { Outcome } from "../sample/useDryRun";
import styles from "./Card.module.css";
import type { Dragged } from "./Dragging";
import { DryLine } from "./DryLine";
import { StepTile } from "./Tile";

type Shown = {
  chosen: boolean;
  sentence?: string;
  mistake?: string;
  unfilled?: boolean;
  onChoose: (key: string) => void;
};

type FaceProps = Shown &
  Pick<ComponentProps<"button">, "ref" | "onPointerDown"> & {
    cardKey: string;
    tile: ReactNode;
    label: ReactNode;
    aside?: ReactNode;
    children?: ReactNode;
  };

/** The trigger and the chosen card are tab stops. The arrow keys reach the others. */
export function Card(props: FaceProps): ReactElement {
  const {
    cardKey,
    chosen,
    tile,
    label,
    sentence,
    mistake,
    unfilled,
    aside,
    onChoose,
    children,
    ...rest
  } = props;
  return (
    <button
      type="button"
      className={styles.card}
      data-card={cardKey}
      aria-current={chosen}
      tabIndex={chosen || cardKey === TRIGGER ? 0 : -1}
      onClick={() => onChoose(cardKey)}
      {...rest}
    >
      <span className={styles.face}>
        {tile}
        <span className={styles.words}>
          <span className="caption">{label}</span>
          <span className={styles.sentence}>{sentence}</span>
          {mistake !== undefined && (
            <span className={styles.mistake} data-tone={unfilled ? "warning" : "danger"}>
              <CircleAlert />
              <Message text={mistake} />
            </span>
          )}
        </span>
        {aside}
      </span>
      {children}
    </button>
  );
}

/** A branch's sentence goes on from its label, as in "If", and a bare "Fail" is not said twice. */
function belowLabel(words: string, label: string, type: string): string | undefined {
  if (words === label) return entryOf(type)?.about;
  const goesOn = branchesOf({ type }).length > 0 && words.startsWith(`${label} `);
  return goesOn ? words.slice(label.length + 1) : words;
}

type StepProps = Shown & {
  step: DraftStep;
  /** Null if a dry run did not reach it. */
  outcome?: Outcome | null;
};

export const StepCard = memo(function StepCard(props: StepProps): ReactElement {
  const { step, outcome, sentence, ...shown } = props;
  const { type, [KEY]: key } = step;
  const label = textOf(step.name) || stepKind(type).label;
  const words = sentence ?? entryOf(type)?.about;
  const dragged: Dragged = { type, key, words: words ?? label };
  const { setNodeRef, listeners, isDragging } = useDraggable({ id: key, data: dragged });
  return (
    <Card
      {...shown}
      {...listeners}
      ref={setNodeRef}
      cardKey={key}
      data-dragging={isDragging}
      data-idle={outcome === null || step.enabled === false}
      tile={<StepTile type={type} />}
      label={label}
      sentence={words && belowLabel(words, label, type)}
      aside={
        <>
          {step.allow_failure === true && <Badge>May fail</Badge>}
          {step.enabled === false ? (
            <Badge>Off</Badge>
          ) : (
            outcome === null && <Badge>Not reached</Badge>
          )}
          <GripVertical className={styles.grip} />
        </>
      }
    >
      {outcome && <DryLine outcome={outcome} />}
    </Card>
  );
});
