import { Plus, X } from "lucide-react";
import type { ReactElement } from "react";
import { messageAt } from "../../../api/faults";
import { Button } from "../../../components/Button";
import { FieldError, Row, Select } from "../../../components/Form";
import { TemplateField } from "../../../components/template/TemplateField";
import { isFields, textOf } from "../draft/adopt";
import type { Fields } from "../draft/tree";
import { Hint } from "./fields";
import styles from "./Filter.module.css";
import { choicesFor, NEW_RULE, withSubject } from "./rules";
import { useScope } from "./scope";

/** A trigger's `filter`: rules that must all hold. */
export function FilterRules(): ReactElement {
  const { values, set, faults } = useScope();
  const rules: unknown[] = Array.isArray(values.filter) ? values.filter : [];
  const change = (next: unknown[], part: string): void =>
    set("filter", next.length > 0 ? next : undefined, part);
  return (
    <>
      {rules.map((rule, index) => (
        <RuleCard
          key={index}
          index={index}
          rule={isFields(rule) ? rule : {}}
          onChange={(next, part) => change(rules.with(index, next), `${index} ${part}`)}
          onRemove={() => change(rules.toSpliced(index, 1), `remove ${rules.length}`)}
        />
      ))}
      <div>
        <div className={styles.bar}>
          <Button icon={Plus} onClick={() => change([...rules, NEW_RULE], `add ${rules.length}`)}>
            Add rule
          </Button>
          <Hint>{rules.length > 1 ? "All must hold." : "By name, path, size or type."}</Hint>
        </div>
        <FieldError error={faults.find(({ field }) => field === "filter")?.message} />
      </div>
    </>
  );
}

type RuleProps = {
  index: number;
  rule: Fields;
  onChange: (rule: Fields, part: string) => void;
  onRemove: () => void;
};

function RuleCard({ index, rule, onChange, onRemove }: RuleProps): ReactElement {
  const { faults, context } = useScope();
  const [field, op, name] = [textOf(rule.field), textOf(rule.op), `rule ${index + 1}`];
  const { fields, ops, example } = choicesFor(field, op);
  return (
    <div className={styles.rule}>
      <Row>
        <Select
          aria-label={`Field of ${name}`}
          options={fields}
          value={field}
          onChange={(next) => onChange(withSubject(rule, field, next), "field")}
        />
        <Select
          aria-label={`Test of ${name}`}
          options={ops}
          value={op}
          onChange={(next) => onChange({ ...rule, op: next }, "op")}
        />
        <Button variant="ghost" icon={X} aria-label={`Remove ${name}`} onClick={onRemove} />
      </Row>
      <div className={styles.value}>
        <TemplateField
          label={`Value of ${name}`}
          kind="template"
          placeholder={example}
          value={textOf(rule.value)}
          onChange={(value) => onChange({ ...rule, value }, "value")}
          error={messageAt(faults, `filter[${index}]`)}
          context={context}
        />
      </div>
    </div>
  );
}
