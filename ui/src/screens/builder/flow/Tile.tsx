import type { LucideIcon } from "lucide-react";
import type { ReactElement } from "react";
import { stepKind } from "../../history/stepKinds";
import { entryOf } from "../forms/steps";
import styles from "./Tile.module.css";

/** An icon on the colour of its group. */
export function Tile({ icon: Icon, group }: { icon: LucideIcon; group?: string }): ReactElement {
  return (
    <span className={styles.tile} data-group={group}>
      <Icon />
    </span>
  );
}

export function StepTile({ type }: { type: string }): ReactElement {
  return <Tile icon={stepKind(type).icon} group={entryOf(type)?.group} />;
}
