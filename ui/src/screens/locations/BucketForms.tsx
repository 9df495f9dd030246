import type { ReactElement } from "react";
import { Row } from "../../components/Form";
import { Advanced, Entry, SecretEntry, type FormProps } from "./fields";
import type { Logins } from "./logins";
import { Connections, Root } from "./remote";
import { useLogin } from "./useLogin";

const USUAL_CONNECTIONS = 32;

const S3_LOGINS: Logins = {
  key: { label: "Access key", needs: [] },
  temporary: { label: "Temporary credentials", needs: ["session_token"] },
};

const AZURE_LOGINS: Logins = {
  key: { label: "Account key", needs: ["access_key"] },
  sas: { label: "SAS token", needs: ["sas_token"] },
};

export function S3Form(form: FormProps): ReactElement {
  const login = useLogin(S3_LOGINS, form);
  return (
    <>
      <Row>
        <Entry form={form} name="bucket" label="Bucket" />
        <Entry form={form} name="region" label="Region" placeholder="us-east-1" optional />
      </Row>
      <Endpoint form={form} usual="Amazon" />
      <Row>
        <SecretEntry form={form} name="access_key" label="Access key ID" />
        <SecretEntry form={form} name="secret_key" label="Secret access key" />
      </Row>
      <Root form={form} />
      <Advanced form={form} names={["session_token", "connections"]}>
        {login.picker}
        {login.takes("session_token") && (
          <SecretEntry form={form} name="session_token" label="Session token" />
        )}
        <Connections form={form} usual={USUAL_CONNECTIONS} />
      </Advanced>
    </>
  );
}

export function GcsForm(form: FormProps): ReactElement {
  return (
    <>
      <Entry form={form} name="bucket" label="Bucket" />
      <SecretEntry
        form={form}
        name="service_account"
        label="Service account key"
        placeholder="Paste its JSON, or choose the file"
        fromFile
      />
      <Ending form={form} usual="Google" />
    </>
  );
}

export function AzureForm(form: FormProps): ReactElement {
  const login = useLogin(AZURE_LOGINS, form);
  return (
    <>
      <Row>
        <Entry form={form} name="account" label="Storage account" />
        <Entry form={form} name="container" label="Container" />
      </Row>
      <Row>
        {login.picker}
        {login.takes("sas_token") ? (
          <SecretEntry form={form} name="sas_token" label="SAS token" />
        ) : (
          <SecretEntry form={form} name="access_key" label="Account key" />
        )}
      </Row>
      <Ending form={form} usual="Azure" />
    </>
  );
}

type ServiceProps = { form: FormProps; usual: string };

function Endpoint({ form, usual }: ServiceProps): ReactElement {
  const placeholder = `Leave empty for ${usual}`;
  return <Entry form={form} name="endpoint" label="Service URL" {...{ placeholder }} optional />;
}

/** The last fields of a service that is seldom anywhere but at its maker's. */
function Ending({ form, usual }: ServiceProps): ReactElement {
  return (
    <>
      <Root form={form} />
      <Advanced form={form} names={["endpoint", "connections"]}>
        <Endpoint form={form} usual={usual} />
        <Connections form={form} usual={USUAL_CONNECTIONS} />
      </Advanced>
    </>
  );
}
