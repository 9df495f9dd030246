import { Power } from "lucide-react";
import type { ReactElement } from "react";
import { useAction, useLive } from "../../../api/hooks";
import { useListener } from "../../../api/useListener";
import { useNavigate } from "../../../app/route";
import { Button } from "../../../components/Button";
import { CodeBlock } from "../../../components/CodeBlock";
import { CopyButton } from "../../../components/CopyButton";
import { ListenerState } from "../../../components/ListenerState";
import { Section } from "../../../components/Section";
import { Pending } from "../../../components/States";
import { toastFailure } from "../../../components/toasts";
import { USUAL_PORT } from "../../settings/http";
import styles from "./Arrivals.module.css";
import { TokenButton } from "./TokenButton";

/** What a program needs to call an `upload` or `api` trigger. */
export function EndpointPanel({ name }: { name: string }): ReactElement {
  const endpoint = useLive("get_endpoint", { name });
  const { data } = endpoint;
  return (
    <section className={styles.endpoint} aria-label="From a program">
      <h2>From a program</h2>
      {data ? (
        <>
          <HttpState />
          <Section title="Token">
            <div className={styles.line}>
              <p className="muted">
                {data.has_token ? "It has a token." : "It has none, so every call is refused."}
              </p>
              <TokenButton name={name} replaces={data.has_token} />
            </div>
          </Section>
          <Section title="Command">
            <CodeBlock label="Command">{data.curl}</CodeBlock>
            <div className={styles.line}>
              <p className="caption">
                It takes the token from <code>$TOKEN</code>. <code>/openapi.json</code>, at the same
                address, describes the API.
              </p>
              <CopyButton key={data.curl} text={data.curl} label="Copy the command" />
            </div>
          </Section>
        </>
      ) : (
        <Pending query={endpoint} what="its address" />
      )}
    </section>
  );
}

function HttpState(): ReactElement {
  const navigate = useNavigate();
  const listener = useListener(null);
  const turnOn = useAction("set_settings", { onError: toastFailure });
  if (listener) {
    return (
      <>
        <ListenerState listener={listener} />
        {listener.problem !== null && (
          <Button onClick={() => navigate({ screen: "settings" })}>Change it in Settings</Button>
        )}
      </>
    );
  }
  return (
    <div className={styles.line}>
      <p className="muted">HTTP is off. This opens port {USUAL_PORT}, for this computer only.</p>
      <Button
        icon={Power}
        busy={turnOn.isPending}
        onClick={() => turnOn.mutate({ settings: { listen: USUAL_PORT } })}
      >
        Switch HTTP on
      </Button>
    </div>
  );
}
