import { useState, type ReactElement } from "react";
import type { CronGrids } from "../../api/generated";
import { useAction } from "../../api/hooks";
import type { Check } from "../../api/useCheck";
import { CopyButton } from "../CopyButton";
import { Field, Input, Row, Select, Stack } from "../Form";
import { CronTabs } from "./CronTabs";
import { EVERY_MINUTE } from "./parts";
import { PRESETS } from "./presets";

type Props = {
  label: string;
  value: string;
  onChange: (value: string) => void;
  preview: Check<"preview_cron">;
  error?: string;
};

/** The grids as last clicked, and the expression that they made, once the engine has said. */
type Clicked = { grids: CronGrids; expression?: string };

/** The expression, its presets and its grids, kept in step. */
export function CronEditor({ label, value, onChange, preview, error }: Props): ReactElement {
  const compose = useAction("compose_cron");
  // Clicks build on each other without waiting for the engine. They also stay on screen
  // on the way through a date that never comes, such as 31 February.
  const [clicked, setClicked] = useState<Clicked | null>(null);
  const standing = clicked !== null && (clicked.expression ?? value) === value;

  function click(grids: CronGrids): void {
    setClicked({ grids });
    compose.mutate(
      { grids },
      {
        onSuccess: (expression) => {
          setClicked({ grids, expression });
          onChange(expression);
        },
        onError: () => setClicked(null),
      },
    );
  }

  function write(expression: string): void {
    compose.reset();
    setClicked(null);
    onChange(expression);
  }

  const preset = Object.hasOwn(PRESETS, value);
  return (
    <Stack>
      <Field label={label} error={compose.error?.message ?? error}>
        {(control) => (
          <Row>
            <Input {...control} code value={value} onChange={write} />
            <Select
              aria-label="Preset"
              options={preset ? PRESETS : { "": "Presets…", ...PRESETS }}
              value={preset ? value : ""}
              onChange={write}
            />
            <CopyButton key={value} text={value} label="Copy the expression" />
          </Row>
        )}
      </Field>
      <CronTabs
        grids={standing ? clicked.grids : (preview.answer?.grids ?? EVERY_MINUTE)}
        onChange={click}
      />
    </Stack>
  );
}
