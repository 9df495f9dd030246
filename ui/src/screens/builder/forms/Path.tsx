import { useState, type ReactElement } from "react";
import { textOf } from "../draft/adopt";
import { BrowseDialog } from "./BrowseDialog";
import { Template, Text, type Typed } from "./fields";
import styles from "./Forms.module.css";
import { useField } from "./scope";

type Props = Typed & { foldersOnly?: boolean; watched?: boolean };

/** A path that can be browsed for. A `watched` one is a folder, and takes no template. */
export function Path({ watched = false, foldersOnly = watched, ...field }: Props): ReactElement {
  const { value, set } = useField(field.name);
  const [browsing, setBrowsing] = useState(false);
  return (
    <div className={styles.path}>
      {watched ? <Text {...field} code /> : <Template {...field} kind="path" />}
      <button type="button" aria-label={`Browse: ${field.label}`} onClick={() => setBrowsing(true)}>
        Browse
      </button>
      {browsing && (
        <BrowseDialog
          from={textOf(value)}
          foldersOnly={foldersOnly}
          onChoose={(path) => set(foldersOnly ? path.replace(/([^:])\/$/, "$1") : path)}
          onClose={() => setBrowsing(false)}
        />
      )}
    </div>
  );
}
