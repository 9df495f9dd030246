import { CircleAlert, CircleCheck, X } from "lucide-react";
import { useSyncExternalStore, type ReactElement } from "react";
import { Button } from "./Button";
import styles from "./Toaster.module.css";
import { currentToasts, dismissToast, watchToasts } from "./toasts";

export function Toaster(): ReactElement {
  const toasts = useSyncExternalStore(watchToasts, currentToasts);
  return (
    <section className={styles.toaster} aria-label="Messages" aria-live="polite">
      {toasts.map(({ id, tone, text }) => (
        <div key={id} className={styles.toast} data-tone={tone}>
          {tone === "success" ? <CircleCheck /> : <CircleAlert />}
          <p>{text}</p>
          <Button variant="ghost" icon={X} aria-label="Dismiss" onClick={() => dismissToast(id)} />
        </div>
      ))}
    </section>
  );
}
