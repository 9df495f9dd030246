import { SlidersHorizontal } from "lucide-react";
import { useState, type ReactElement } from "react";
import { messageAt } from "../../../api/faults";
import { Button } from "../../../components/Button";
import { Hint } from "../forms/fields";
import { useScope } from "../forms/scope";
import { Findings } from "./Findings";
import { Grid } from "./Grid";
import { READ_OPTIONS } from "./options";
import { ReadDialog } from "./ReadDialog";
import type { Handing } from "./ReadForm";
import styles from "./Reading.module.css";
import { usePreview } from "./usePreview";

const MOST_ROWS = 3;

/** The first records that the form's read options give, and the way to those options. */
export function Reading({ handing }: { handing: Handing }): ReactElement {
  const { source, faults } = useScope();
  const [open, setOpen] = useState(false);
  const { preview, problem } = usePreview();
  const mistake = READ_OPTIONS.map((name) => messageAt(faults, name)).find(Boolean);
  return (
    <div className={styles.summary}>
      {preview && preview.columns.length > 0 && (
        <Grid
          label={`The first records of ${source.name}`}
          columns={preview.columns.map((heading) => ({ heading }))}
          rows={preview.rows.slice(0, MOST_ROWS)}
        />
      )}
      {!source.file && source.choose && <Hint>Choose a sample below to see its rows.</Hint>}
      {source.inherited && <Hint>It is read with the trigger’s options, until you set one.</Hint>}
      <Findings preview={preview} problem={mistake ?? problem} />
      <Button icon={SlidersHorizontal} onClick={() => setOpen(true)}>
        Read options
      </Button>
      {open && <ReadDialog handing={handing} onClose={() => setOpen(false)} />}
    </div>
  );
}
