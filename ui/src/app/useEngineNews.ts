import { useEffect, useState } from "react";
import type { Notice } from "../api/generated";
import { watchEngine } from "../api/live";
import { toastNews, toastSuccess } from "../components/toasts";
import { historyOf, useNavigate, type Navigate } from "./route";

/** Toasts what the engine announces. Gives the reason why it is gone, for as long as it is. */
export function useEngineNews(): string | null {
  const navigate = useNavigate();
  const [lost, setLost] = useState<string | null>(null);

  useEffect(() => {
    let isLost = false;
    return watchEngine((event) => {
      if (event.type === "notice") {
        announce(event, navigate);
      } else if (event.type === "lost") {
        isLost = true;
        setLost(event.message);
      } else if (event.type === "changed" && isLost) {
        isLost = false;
        setLost(null);
        // It is often back before the banner can be read, so this tells the whole story.
        toastSuccess("The engine went away, and is back.");
      }
    });
  }, [navigate]);
  return lost;
}

/** A failure is left to the desktop's notification, since the screens show it already. */
function announce({ kind, automation, run, text }: Notice, navigate: Navigate): void {
  const open = { label: "Open run", run: () => navigate(historyOf(automation, run)) };
  if (kind === "message") toastNews("accent", `${automation}: ${text}`, open);
  if (kind === "paused") {
    toastNews("warning", `“${automation}” was paused after failing again and again`, open);
  }
}
