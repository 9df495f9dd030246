import * as Toolbar from "@radix-ui/react-toolbar";
import { Check, Tag } from "lucide-react";
import type { ReactElement } from "react";
import styles from "./TagFilter.module.css";

type Props = { tags: string[]; chosen: string[]; onChange: (chosen: string[]) => void };

export function TagFilter({ tags, chosen, onChange }: Props): ReactElement {
  return (
    <Toolbar.Root className={styles.tags} aria-label="Filter by tag">
      {tags.map((tag) => {
        const isOn = chosen.includes(tag);
        return (
          <Toolbar.Button
            key={tag}
            className={styles.tag}
            aria-pressed={isOn}
            onClick={() =>
              onChange(isOn ? chosen.filter((each) => each !== tag) : [...chosen, tag])
            }
          >
            {isOn ? <Check /> : <Tag />}
            <span className="truncate">{tag}</span>
          </Toolbar.Button>
        );
      })}
    </Toolbar.Root>
  );
}
