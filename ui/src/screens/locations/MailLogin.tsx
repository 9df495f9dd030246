import type { ReactElement, ReactNode } from "react";
import { Button } from "../../components/Button";
import { Row } from "../../components/Form";
import { Entry, partOf, SecretEntry, type FormProps } from "./fields";
import type { Logins } from "./logins";
import { PROVIDERS, rescoped, scopeOf, TENANT, type Protocol, type Provider } from "./providers";
import styles from "./remote.module.css";
import { useLogin } from "./useLogin";

const LOGINS: Logins = {
  password: { label: "Password", needs: [], allows: ["password"] },
  oauth2: {
    label: "OAuth2",
    needs: ["oauth2"],
    blank: { oauth2: { token_url: "", client_id: "" } },
  },
};

const GRANTS: Logins = {
  user: { label: "A user, with a refresh token", needs: ["refresh_token"] },
  app: { label: "The app itself", needs: [] },
};

type Props = { form: FormProps; protocol: Protocol };

/** A mail server's credentials. Its child is the field of the user's name. */
export function MailLogin(props: Props & { children: ReactNode }): ReactElement {
  const { form, protocol, children } = props;
  const login = useLogin(LOGINS, form);
  const placeholder = protocol === "smtp" ? "No login" : undefined;
  return (
    <>
      <Row>
        {children}
        {login.picker}
      </Row>
      {login.takes("oauth2") ? (
        <OAuth2 form={form} protocol={protocol} />
      ) : (
        <SecretEntry form={form} name="password" label="Password" placeholder={placeholder} />
      )}
    </>
  );
}

function OAuth2({ form: server, protocol }: Props): ReactElement {
  const form = partOf(server, "oauth2");
  const grant = useLogin(GRANTS, form, {
    label: "Log in as",
    alongWith: (way) => ({ scope: rescoped(form.values.scope, protocol, way === "app") }),
  });
  const lacksTenant = String(form.values.token_url).includes(TENANT);

  function fillIn(provider: Provider): void {
    const scope = scopeOf(provider, protocol, grant.chosen === "app");
    const isOwnHost = Object.values(PROVIDERS).every(
      ({ hosts }) => hosts[protocol] !== server.values.host,
    );
    if (server.values.host === "" || !isOwnHost) server.onChange({ host: provider.hosts[protocol] });
    form.onChange({ token_url: provider.token_url, scope });
  }

  return (
    <>
      <div className={styles.presets} role="group" aria-label="Presets">
        <span className="caption">Fill in for</span>
        {Object.entries(PROVIDERS).map(([name, provider]) => (
          <Button key={name} onClick={() => fillIn(provider)}>
            {name}
          </Button>
        ))}
      </div>
      <Entry
        form={form}
        name="token_url"
        label="Token URL"
        hint={lacksTenant ? `Replace ${TENANT} with your directory (tenant) ID.` : undefined}
      />
      <Row>
        <Entry form={form} name="client_id" label="Client ID" />
        <SecretEntry form={form} name="client_secret" label="Client secret" />
      </Row>
      <Row>
        {grant.picker}
        {grant.takes("refresh_token") && (
          <SecretEntry form={form} name="refresh_token" label="Refresh token" />
        )}
      </Row>
      <Entry form={form} name="scope" label="Scope" optional />
    </>
  );
}
