import type { ReactElement } from "react";
import type { OutputFormat } from "../../../api/generated";
import { Field, Select } from "../../../components/Form";
import { Section } from "../../../components/Section";
import { Choice, Hint, Template, Toggle } from "../forms/fields";
import { ifExists, source } from "../forms/fileSteps";
import { Path } from "../forms/Path";
import { ScopeContext, useScope, Within } from "../forms/scope";
import { Reading } from "../reading/Reading";
import { OutputFields } from "./OutputFields";
import { Pairing } from "./Pairing";

const FEEDS = { source: "One file", sources: "Several files, merged", from: "An expression" };
type Feed = keyof typeof FEEDS;

const FORMATS: Record<OutputFormat | "", string> = {
  "": "By its extension",
  csv: "CSV",
  xlsx: "Excel workbook",
  json: "JSON",
  jsonl: "JSON Lines",
  xml: "XML",
};

export function ConvertForm(): ReactElement {
  const scope = useScope();
  return (
    <>
      <FeedFields />
      <ScopeContext value={{ ...scope, context: scope.recordContext ?? scope.context }}>
        <Section title="Write">
          <Path name="to" label="To" placeholder="location:/folder/name.csv" required />
          <Hint>A column in the name splits the records among files.</Hint>
          <Choice name="format" label="Write as" options={FORMATS} />
          {ifExists}
          <Template
            name="condition"
            label="Only records where"
            kind="expression"
            placeholder="All"
          />
          <Toggle name="skip_empty" label="Write no file when there are no records" />
        </Section>
        <Pairing />
      </ScopeContext>
      <OutputFields />
    </>
  );
}

function FeedFields(): ReactElement {
  const { values, set } = useScope();
  const feed: Feed = values.from != null ? "from" : values.sources != null ? "sources" : "source";

  function change(next: Feed): void {
    for (const name of Object.keys(FEEDS)) if (name in values) set(name, undefined);
    if (next !== "source") set(next, "");
  }

  return (
    <>
      <Field label="Records come from">
        {(control) => <Select {...control} options={FEEDS} value={feed} onChange={change} />}
      </Field>
      {(feed === "source" || values.source != null) && source}
      {values.sources != null && (
        <>
          <Path name="sources" label="Files" placeholder="location:/folder/*.csv" required />
          <Hint>They are merged in the order of their names. Take one as the sample.</Hint>
        </>
      )}
      {feed === "from" ? (
        <Template
          name="from"
          label="Records"
          kind="expression"
          placeholder="data.content"
          required
        />
      ) : (
        <Within name="read">
          <Reading handing="stream" />
        </Within>
      )}
    </>
  );
}
