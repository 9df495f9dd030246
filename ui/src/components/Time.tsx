import type { ReactElement } from "react";
import { formatComplete, formatDuration, timeFormats } from "../lib/time";
import { useClock } from "../lib/useClock";

type TimeProps = { at: string; format: keyof typeof timeFormats };

/** An instant in the viewer's zone, written in full on hover. */
export function Time({ at, format }: TimeProps): ReactElement {
  const instant = Date.parse(at);
  const text = useClock((now) => timeFormats[format](instant, now));
  return (
    <time dateTime={at} title={formatComplete(instant)}>
      {text}
    </time>
  );
}

/** How long something took. Without an end it keeps counting. */
export function Duration({ from, to }: { from: string; to: string | null }): ReactElement {
  const text = useClock((now) => formatDuration((to ? Date.parse(to) : now) - Date.parse(from)));
  return <span>{text}</span>;
}
