import { ChevronLeft, ChevronRight, FileText } from "lucide-react";
import type { ReactElement } from "react";
import type { TemplateContext } from "../../../api/generated";
import { Button } from "../../../components/Button";
import { FieldError } from "../../../components/Form";
import { ColumnChips } from "../../../components/template/ColumnChips";
import { formatNumber } from "../../../lib/text";
import type { Draft } from "../draft/tree";
import { useDroppedFile } from "./dropped";
import styles from "./Sample.module.css";
import { SampleDialog } from "./SampleDialog";
import type { Sampling } from "./useSample";

type Props = {
  draft: Draft;
  sampling: Sampling;
  /** That of the chosen step, whose fields the column chips write into. */
  context?: TemplateContext;
  /** That step reads records of its own, so it has columns without the trigger's. */
  stepReads: boolean;
};

export function SampleBar({ draft, sampling, context, stepReads }: Props): ReactElement {
  const { file, name, line, goTo, report, problem, loading } = sampling;
  const { choose, choosing, setChoosing } = sampling;
  const lines = report?.lines ?? 0;
  const isUnread = draft.trigger.type !== "schedule" && draft.trigger.read === undefined;
  useDroppedFile(choose);

  return (
    <div className={styles.bar} role="group" aria-label="Sample">
      <div className={styles.file}>
        <Button
          icon={FileText}
          busy={loading && !report}
          title={file ? "Choose another sample" : undefined}
          onClick={() => setChoosing(true)}
        >
          <span className="truncate">{file ? name : "Choose a sample"}</span>
        </Button>
        {!file && <span className="caption">or drop a file here</span>}
        {lines > 0 && (
          <div className={styles.lines}>
            <span className="caption" aria-live="polite">
              Line {formatNumber(line)} of {formatNumber(lines)}
            </span>
            <Button
              variant="ghost"
              icon={ChevronLeft}
              aria-label="Previous line"
              onClick={() => goTo(line > 1 ? line - 1 : lines)}
            />
            <Button
              variant="ghost"
              icon={ChevronRight}
              aria-label="Next line"
              onClick={() => goTo(line < lines ? line + 1 : 1)}
            />
          </div>
        )}
      </div>
      {problem !== undefined && <FieldError error={problem} />}
      {file && isUnread && !stepReads && (
        <p className="caption">To use its columns, set “The file’s content” on the trigger.</p>
      )}
      {context && (stepReads ? context.sample.line !== null : file) && (
        <ColumnChips context={context} />
      )}
      {choosing && (
        <SampleDialog draft={draft} onChoose={choose} onClose={() => setChoosing(false)} />
      )}
    </div>
  );
}
