import { useState, type ReactElement } from "react";
import type { TemplateContext, TemplateKind } from "../../api/generated";
import { useSnapshot } from "../../api/hooks";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { CodeArea, Field, Input, Select } from "../../components/Form";
import { ColumnChips } from "../../components/template/ColumnChips";
import { TemplateField } from "../../components/template/TemplateField";

/** One that gives no result cannot be tried. */
type Kind = Exclude<TemplateKind, "page">;

const KINDS: Record<Kind, string> = {
  template: "Text",
  path: "A path",
  url: "A URL",
  expression: "An expression, without braces",
};

const EXAMPLES: Record<Kind, string> = {
  template: "{{file.name}} arrived in {{date.year}}",
  path: "/archive/{{date.year}}/{{file.name}}",
  url: "https://example.com/orders/{{data.id}}",
  expression: "data.total > 100",
};

const RECORD = '{ "id": "A-1001", "Item name": "Desk lamp", "total": 129.5 }';

type Props = { name: string; folder: string | null; onClose: () => void };

export function TemplateDialog({ name, folder, onClose }: Props): ReactElement {
  const automation = useSnapshot("get_automation", { name });
  const [kind, setKind] = useState<Kind>("template");
  const [text, setText] = useState("");
  const [file, setFile] = useState(`${folder?.replace(/\/$/, "") ?? ""}/orders.csv`);
  const [data, setData] = useState(RECORD);

  const context: TemplateContext = {
    automation: automation.data ?? null,
    step: null,
    sample: {
      file: file || null,
      data: data.trim() || null,
      line: 1,
      size: null,
      at: null,
      steps: null,
    },
  };

  return (
    <Dialog
      title={`Try a template in “${name}”`}
      description="See what it gives on a sample. Nothing is run or saved."
      error={automation.error}
      onSubmit={() => undefined}
      onClose={onClose}
      buttons={<Button onClick={onClose}>Close</Button>}
    >
      <Field label="Written as">
        {(control) => <Select {...control} options={KINDS} value={kind} onChange={setKind} />}
      </Field>
      <TemplateField
        label="Template"
        value={text}
        onChange={setText}
        kind={kind}
        context={context}
        multiline={kind === "template" || kind === "expression"}
        placeholder={EXAMPLES[kind]}
        autoFocus
      />
      <ColumnChips context={context} />
      <Field label="Sample file">
        {(control) => <Input {...control} code value={file} onChange={setFile} />}
      </Field>
      <Field label="Sample data (JSON)">
        {(control) => <CodeArea {...control} rows={3} value={data} onChange={setData} />}
      </Field>
    </Dialog>
  );
}
