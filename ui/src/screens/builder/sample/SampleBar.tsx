import { ChevronLeft, ChevronRight, FileText } from "lucide-react";
import type { ReactElement } from "react";
import type { SampleFile, TemplateContext } from "../../../api/generated";
import { Button } from "../../../components/Button";
import { FieldError } from "../../../components/Form";
import { ColumnChips } from "../../../components/template/ColumnChips";
import { fileName, formatNumber } from "../../../lib/text";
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
};

function nameOf(file: SampleFile, loaded: string | null): string {
  if (file.kind === "run") return loaded === null ? `Run ${file.id}` : fileName(loaded);
  return file.kind === "path" ? fileName(file.path) : file.name;
}

export function SampleBar({ draft, sampling, context }: Props): ReactElement {
  const { file, line, goTo, report, problem, loading, sample } = sampling;
  const { choose, choosing, setChoosing } = sampling;
  const lines = report?.lines ?? 0;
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
          <span className="truncate">{file ? nameOf(file, sample.file) : "Choose a sample"}</span>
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
      {file && draft.trigger.type !== "schedule" && draft.trigger.read === undefined && (
        <p className="caption">To use its columns, set “The file’s content” on the trigger.</p>
      )}
      {file && context && <ColumnChips context={context} />}
      {choosing && (
        <SampleDialog draft={draft} onChoose={choose} onClose={() => setChoosing(false)} />
      )}
    </div>
  );
}
