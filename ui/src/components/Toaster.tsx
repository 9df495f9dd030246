import { Bell, CircleAlert, CircleCheck, TriangleAlert, X } from "lucide-react";
import { useSyncExternalStore, type ReactElement } from "react";
import { formatNumber } from "../lib/text";
import { Button } from "./Button";
import { Message } from "./Message";
import styles from "./Toaster.module.css";
import { currentToasts, dismissToast, watchToasts } from "./toasts";

const ICONS = {
  success: <CircleCheck />,
  danger: <CircleAlert />,
  warning: <TriangleAlert />,
  accent: <Bell />,
};

export function Toaster(): ReactElement {
  const toasts = useSyncExternalStore(watchToasts, currentToasts);
  return (
    <section className={styles.toaster} aria-label="Messages" aria-live="polite">
      {toasts.map(({ id, tone, text, group, count, action }) => (
        <div key={group} className={styles.toast} data-tone={tone}>
          {ICONS[tone]}
          <p>
            {tone === "danger" || tone === "warning" ? <Message text={text} /> : text}
            {count > 1 && <span className="muted"> and {formatNumber(count - 1)} more</span>}
          </p>
          {action && (
            <Button
              onClick={() => {
                dismissToast(id);
                action.run();
              }}
            >
              {action.label}
            </Button>
          )}
          <Button variant="ghost" icon={X} aria-label="Dismiss" onClick={() => dismissToast(id)} />
        </div>
      ))}
    </section>
  );
}
