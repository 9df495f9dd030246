import { FileText, Table2 } from "lucide-react";
import { useState, type ReactElement } from "react";
import type { Detected, Format } from "../../../api/generated";
import { Button } from "../../../components/Button";
import { Dialog } from "../../../components/Dialog";
import { Stack } from "../../../components/Form";
import { Notice, Skeleton } from "../../../components/States";
import { useScope } from "../forms/scope";
import { ColumnPicker } from "./ColumnPicker";
import { Findings } from "./Findings";
import { FORMATS } from "./options";
import { ReadForm, type Handing } from "./ReadForm";
import styles from "./Reading.module.css";
import { usePreview } from "./usePreview";

type Props = { handing: Handing; onClose: () => void };

/** The read options beside the sample's rows. Each edit goes straight into the draft. */
export function ReadDialog({ handing, onClose }: Props): ReactElement {
  const { values, source } = useScope();
  // The grid keeps the file's own columns and rows, so that more can be ticked.
  const written = usePreview("columns", "group_by", "batch").preview;
  const typed = usePreview("group_by", "batch").preview;
  const final = usePreview();
  // A half-typed option can leave nothing detected, and its field must not go away for that.
  const [known, setKnown] = useState<Detected>();
  const found = written?.detected;
  if (found !== known && (found?.format || found?.sheets.length)) setKnown(found);
  const chosen = (Object.keys(FORMATS) as Format[]).find((each) => each === values.format);
  const format = found?.format ?? chosen ?? known?.format ?? undefined;
  const chooser = source.choose && (
    <Button icon={FileText} title="Choose a sample" onClick={source.choose}>
      <span className="truncate">{source.file ? source.name : "Choose a sample"}</span>
    </Button>
  );

  return (
    <Dialog
      title="Read options"
      description="How a file becomes records. What you leave unset is detected in each file."
      fills
      onSubmit={onClose}
      onClose={onClose}
      buttons={
        <Button type="submit" variant="primary">
          Done
        </Button>
      }
    >
      <div className={styles.sides}>
        <div className={styles.options}>
          <Stack>
            <ReadForm {...{ handing, format }} detected={known} />
          </Stack>
        </div>
        {source.file ? (
          <div className={styles.sample}>
            <div className={styles.file}>{chooser ?? <code>{source.name}</code>}</div>
            <Findings {...final} />
            {!final.preview && final.problem === undefined && <Skeleton what="the sample" />}
            {written && typed && written.columns.length > 0 && (
              <ColumnPicker {...{ written, typed }} />
            )}
          </div>
        ) : (
          <Notice icon={Table2} title="No sample yet" action={chooser}>
            With a file to try them on, you see what these options make of it, and can tick its
            columns.
          </Notice>
        )}
      </div>
    </Dialog>
  );
}
