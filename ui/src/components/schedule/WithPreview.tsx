import type { ReactElement, ReactNode } from "react";
import { Stack } from "../Form";
import styles from "./WithPreview.module.css";

type Props = { preview: ReactNode; rest?: ReactNode; children: ReactNode };

/** Puts the preview beside the fields where there is room, else between `children` and `rest`. */
export function WithPreview({ preview, rest, children }: Props): ReactElement {
  return (
    <div className={styles.room}>
      <div className={styles.layout}>
        <Stack>{children}</Stack>
        <div className={styles.preview}>{preview}</div>
        {rest && <Stack>{rest}</Stack>}
      </div>
    </div>
  );
}
