import { CircleAlert, CircleCheck, CircleX, RotateCw, X, type LucideIcon } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { Button } from "../../../components/Button";
import { Message } from "../../../components/Message";
import type { Tone } from "../../../design/tone";
import { counted } from "../../../lib/text";
import styles from "../Builder.module.css";
import type { Review } from "../draft/review";
import { inFormWords } from "../draft/wording";
import type { DryRun } from "../sample/useDryRun";

type BarProps = { tone: Tone; icon: LucideIcon; tools?: ReactNode; children: ReactNode };

function Bar({ tone, icon: Icon, tools, children }: BarProps): ReactElement {
  return (
    <div className={styles.banner} data-tone={tone} role="status" aria-label="State of the draft">
      <Icon />
      <p>{children}</p>
      {tools}
    </div>
  );
}

type Props = { review: Review; dry: DryRun; onShow: () => void };

/** What stands between the draft and saving, else what the dry run found. */
export function Banner({ review, dry, onShow }: Props): ReactElement | null {
  const mistakes = review.errors.length;
  if (mistakes > 0) {
    return (
      <Bar tone="warning" icon={CircleAlert} tools={<Button onClick={onShow}>Show</Button>}>
        <strong>{counted(mistakes, "thing")} to finish.</strong> Until then it is kept as a draft,
        and cannot be saved or switched on.
      </Bar>
    );
  }

  const { report, refusal, stale } = dry;
  // A refused dry run is of no interest once the flow has been mended.
  if (!report && (refusal === undefined || stale)) return null;
  const tools = (
    <Button variant="ghost" icon={X} aria-label="Clear the dry run" onClick={dry.clear} />
  );
  if (stale) {
    const again = <Button onClick={dry.start}>Try again</Button>;
    return (
      <Bar
        tone="neutral"
        icon={RotateCw}
        tools={
          <>
            {again}
            {tools}
          </>
        }
      >
        The flow has changed since the dry run.
      </Bar>
    );
  }
  const failure = refusal ?? report?.error ?? null;
  if (failure !== null) {
    return (
      <Bar tone="danger" icon={CircleX} tools={tools}>
        <strong>{refusal === undefined ? "This run would fail." : "No dry run."}</strong>{" "}
        <Message text={inFormWords(failure)} />
      </Bar>
    );
  }
  return (
    <Bar tone="success" icon={CircleCheck} tools={tools}>
      <strong>Dry run passed.</strong> Nothing was sent or changed.
      {report?.moved_to && ` The file would go to ${report.moved_to}.`}
    </Bar>
  );
}
