import { useState, type ReactElement } from "react";
import { textOf } from "../draft/adopt";
import { BrowseDialog } from "./BrowseDialog";
import { Template, Text, type Typed } from "./fields";
import { useField } from "./scope";
import { WithAction } from "./WithAction";

type Props = Typed & { foldersOnly?: boolean; watched?: boolean };

/** A path that can be browsed for. A `watched` one is a folder, and takes no template. */
export function Path({ watched = false, foldersOnly = watched, ...field }: Props): ReactElement {
  const { value, set } = useField(field.name);
  const [browsing, setBrowsing] = useState(false);
  return (
    <WithAction verb="Browse" subject={field.label} onClick={() => setBrowsing(true)}>
      {watched ? <Text {...field} code /> : <Template {...field} kind="path" />}
      {browsing && (
        <BrowseDialog
          from={textOf(value)}
          foldersOnly={foldersOnly}
          onChoose={set}
          onClose={() => setBrowsing(false)}
        />
      )}
    </WithAction>
  );
}
