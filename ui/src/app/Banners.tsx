import type { ReactElement } from "react";
import { useAction, useLive } from "../api/hooks";
import { Button } from "../components/Button";
import { Callout } from "../components/Callout";
import { Message } from "../components/Message";
import { toastFailure } from "../components/toasts";
import { useClock } from "../lib/useClock";
import { KeyWarning } from "../screens/library/KeyWarning";
import { expiryWarning } from "../screens/library/keyWords";
import styles from "./App.module.css";
import { useEngineNews } from "./useEngineNews";

/** Says, above every screen, why nothing is running, or soon will not. */
export function Banners(): ReactElement | null {
  const lost = useEngineNews();
  const paused = useLive("get_settings", {}).data?.enabled === false;
  const resume = useAction("set_settings", { onError: toastFailure });
  const keys = useLive("list_keys", {}).data ?? [];
  const expiry = useClock((now) => expiryWarning(keys, now) ?? "");
  if (lost === null && !paused && !expiry) return null;

  const resumeAll = (
    <Button busy={resume.isPending} onClick={() => resume.mutate({ settings: { enabled: true } })}>
      Resume all
    </Button>
  );
  return (
    <section className={styles.banners} aria-label="Status">
      {lost !== null && (
        <Callout tone="danger" role="alert">
          <strong>The engine went away.</strong> Filewright is reconnecting, and runs will go on
          from where they stopped. <Message text={lost} />
        </Callout>
      )}
      {paused && (
        <Callout tone="warning" action={resumeAll}>
          <strong>All automations are paused.</strong> Nothing starts unless you run it by hand.
        </Callout>
      )}
      {expiry && <KeyWarning text={expiry} />}
    </section>
  );
}
