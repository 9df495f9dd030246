import type { ReactElement, ReactNode } from "react";
import { CronEditor } from "./CronEditor";
import { NextRuns } from "./NextRuns";
import { useCronPreview } from "./previews";
import { WithPreview } from "./WithPreview";

type Props = {
  label: string;
  value: string;
  onChange: (value: string) => void;
  /** The zone that the expression is read in. Null is this computer's. */
  zone: string | null;
  /** A refusal from saving. The field finds the expression's own mistakes by itself. */
  error?: string;
  /** The heading of the coming times. */
  heading?: string;
  /** Fields to put below the grids, such as the zone. */
  children?: ReactNode;
};

/** The cron generator. */
export function CronField(props: Props): ReactElement {
  const { zone, error, heading, children, ...editor } = props;
  const preview = useCronPreview(editor.value, zone);
  return (
    <WithPreview
      preview={<NextRuns check={preview} zone={zone} heading={heading} />}
      rest={children}
    >
      <CronEditor {...editor} preview={preview} error={preview.error?.message ?? error} />
    </WithPreview>
  );
}
