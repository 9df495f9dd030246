import { ArrowLeft, ChevronDown, ChevronUp, X } from "lucide-react";
import type { ReactElement } from "react";
import { Button } from "../../../components/Button";
import { Input, Select } from "../../../components/Form";
import styles from "./Pairing.module.css";
import { nameOf, pathText, repointed, type ColumnPath, type Pair } from "./pairs";

type Props = {
  pair: Pair;
  number: number;
  /** Those of the sample's record. */
  paths: ColumnPath[];
  onChange: (pair: Pair) => void;
  onMove: (by: 1 | -1) => void;
  onRemove: () => void;
};

export function PairRow({ pair, number, paths, onChange, onMove, onRemove }: Props): ReactElement {
  const row = `column ${number}`;
  const choices = new Map([...paths, pair.path].map((path) => [pathText(path), path]));
  const point = (path = pair.path): void => onChange(repointed(pair, path));
  return (
    <li className={styles.pair}>
      <Input
        aria-label={`Name of ${row}`}
        value={pair.name}
        onChange={(name) => onChange({ ...pair, name })}
      />
      <ArrowLeft />
      {paths.length === 0 && pair.path.length === 1 ? (
        <Input
          aria-label={`Source of ${row}`}
          value={nameOf(pair.path)}
          onChange={(column) => point([column])}
        />
      ) : (
        <Select
          aria-label={`Source of ${row}`}
          options={new Map([...choices].map(([text, path]) => [text, nameOf(path)]))}
          value={pathText(pair.path)}
          onChange={(text) => point(choices.get(text))}
        />
      )}
      <Button
        variant="ghost"
        icon={ChevronUp}
        aria-label={`Move ${row} up`}
        data-move={-1}
        onClick={() => onMove(-1)}
      />
      <Button
        variant="ghost"
        icon={ChevronDown}
        aria-label={`Move ${row} down`}
        data-move={1}
        onClick={() => onMove(1)}
      />
      <Button variant="ghost" icon={X} aria-label={`Remove ${row}`} onClick={onRemove} />
    </li>
  );
}
