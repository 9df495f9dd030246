import type { ReactElement } from "react";
import type { ApiVersion, BodyType, Method } from "../../../api/generated";
import { textOf } from "../draft/adopt";
import { Applicable, type FieldTable } from "../forms/Applicable";
import {
  Choice,
  Count,
  Duration,
  Hint,
  Optional,
  Rare,
  Secret,
  Template,
  Text,
  Words,
} from "../forms/fields";
import { source } from "../forms/fileSteps";
import { useScope, Within } from "../forms/scope";
import { TextsOrSecrets } from "../forms/TextsOrSecrets";
import { localNetwork, retries } from "./fields";

const METHODS: Record<Method, string> = {
  POST: "POST",
  GET: "GET",
  PUT: "PUT",
  PATCH: "PATCH",
  DELETE: "DELETE",
};

const BODY_TYPES: Record<BodyType, string> = {
  json: "JSON",
  form: "Form fields",
  text: "Plain text",
  file: "The file itself",
  multipart: "The file, with form fields",
};

const VERSIONS: Record<ApiVersion, string> = {
  "2026-07-01.atlas": "2026-07-01.atlas",
  "2020-01-01": "2020-01-01",
};

const DELIVERY = ["retries", "timeout", "api_version"];
const FIELDS_EXAMPLE = '{"id": data.id}';
const EXAMPLES: Partial<Record<string, string>> = {
  json: "Left empty, it describes the event. To send only the line, type: data",
  text: '"Order " & data.id',
};

/** What a request carries. A GET carries nothing. */
function contentFields(kind: string): FieldTable<string> {
  const placeholder = EXAMPLES[kind] ?? FIELDS_EXAMPLE;
  return {
    body_type: {
      formats: Object.keys(BODY_TYPES),
      field: <Choice name="body_type" label="Send as" options={BODY_TYPES} />,
    },
    body: {
      formats: ["json", "form", "text", "multipart"],
      field: <Template name="body" label="Body" kind="expression" multiline {...{ placeholder }} />,
    },
    file_field: {
      formats: ["multipart"],
      field: <Text name="file_field" label="Name of the file’s field" placeholder="file" code />,
    },
  };
}

const oauth2 = (
  <Optional
    name="oauth2"
    label="Log in with OAuth2"
    blank={{ token_url: "", client_id: "", client_secret: "" }}
  >
    <Within name="oauth2">
      <Text name="token_url" label="Token URL" placeholder="https://" code required />
      <Text name="client_id" label="Client id" code required />
      <Secret name="client_secret" label="Client secret" required />
      <Text name="scope" label="Scope" placeholder="None" code />
    </Within>
  </Optional>
);

const pages = (
  <Optional name="pages" label="Follow its next pages" blank={{ next: "" }}>
    <Within name="pages">
      <Template name="next" label="Next URL" kind="page" placeholder="page.next" required />
      <Template name="items" label="Items of a page" kind="page" placeholder="page" />
      <Hint>
        Each answer is <code>page</code>. The items of all pages become the result.
      </Hint>
      <Count name="max" label="Pages at most" placeholder="100" />
    </Within>
  </Optional>
);

export function WebhookForm(): ReactElement {
  const { values } = useScope();
  const kind = values.method === "GET" ? "none" : textOf(values.body_type) || "json";
  const hasFile = kind === "file" || kind === "multipart";
  const hasEnvelope = kind === "json" && values.body == null;
  return (
    <>
      <Template name="url" label="URL" kind="url" placeholder="https://" required />
      <Choice name="method" label="Method" options={METHODS} />
      <Applicable format={kind} table={contentFields(kind)} />
      {hasFile && source}
      {localNetwork}
      <Rare title="Login and headers" names={["authorization", "oauth2", "headers"]}>
        {(values.oauth2 == null || values.authorization != null) && (
          <Secret name="authorization" label="Authorization" hint="Such as: Bearer 1a2b3c" />
        )}
        {oauth2}
        <TextsOrSecrets
          name="headers"
          label="Headers"
          noun="header"
          hint="Saving makes a secret of the text under a name such as X-Api-Key."
        />
      </Rare>
      <Rare title="Answer" names={["accept", "pages"]}>
        <Words name="accept" label="Statuses that count as success" placeholder="Any 2xx" numeric />
        {pages}
      </Rare>
      <Rare title="Delivery" names={hasFile ? DELIVERY : [...DELIVERY, "source"]}>
        {retries}
        <Duration name="timeout" label="Wait for an answer" unset="60s" />
        {(hasEnvelope || values.api_version != null) && (
          <Choice name="api_version" label="API version of the event" options={VERSIONS} />
        )}
        {!hasFile && source}
      </Rare>
    </>
  );
}
