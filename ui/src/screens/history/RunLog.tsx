import { useQuery } from "@tanstack/react-query";
import { CircleX, TriangleAlert } from "lucide-react";
import { memo, useLayoutEffect, useRef, useState, type ReactElement } from "react";
import { call } from "../../api/call";
import type { Log, LogLine } from "../../api/generated";
import { LIVE } from "../../api/live";
import { Button } from "../../components/Button";
import { CopyButton } from "../../components/CopyButton";
import { Pending } from "../../components/States";
import { classes } from "../../lib/classes";
import { Part } from "./Part";
import part from "./Part.module.css";
import styles from "./RunLog.module.css";

const BATCH = 200;
const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "medium", hourCycle: "h23" });

/** A run's log. It follows new lines unless the reader has scrolled up. */
export function RunLog({ id }: { id: number }): ReactElement {
  const log = useQuery({
    queryKey: [LIVE, "read_log", id],
    queryFn: ({ client, queryKey }) => readOn(id, client.getQueryData<Log>(queryKey)),
    structuralSharing: false,
  });
  const [shown, setShown] = useState(BATCH);
  const viewport = useRef<HTMLDivElement>(null);
  const follows = useRef(true);
  const lines = log.data?.lines ?? [];

  useLayoutEffect(() => {
    if (follows.current) viewport.current?.scrollTo(0, viewport.current.scrollHeight);
  }, [lines.length]);

  if (log.error) return <Pending query={log} what="the log" />;
  if (lines.length === 0) {
    return (
      <Part title="Log">
        <p className="muted">{log.isPending ? "Loading…" : "Nothing has been logged."}</p>
      </Part>
    );
  }
  const copy = log.data?.is_finished && (
    <CopyButton label="Copy the log" text={lines.map(asText).join("\n")} />
  );
  return (
    <Part title="Log" tools={copy}>
      <div
        ref={viewport}
        className={classes(part.well, styles.log)}
        role="log"
        aria-label="Log"
        tabIndex={0}
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          follows.current = scrollHeight - scrollTop - clientHeight < 8;
        }}
      >
        {lines.length > shown && (
          <Button variant="ghost" onClick={() => setShown(shown + BATCH)}>
            Show earlier lines
          </Button>
        )}
        {lines.slice(-shown).map((line) => (
          <Line key={line.number} line={line} />
        ))}
      </div>
    </Part>
  );
}

/** Asks only for the lines after those that are known. */
async function readOn(id: number, known: Log | undefined): Promise<Log> {
  const lines = known?.lines ?? [];
  const more = await call("read_log", { id, after: lines.at(-1)?.number ?? 0 });
  if (more.lines.length === 0 && more.is_finished === known?.is_finished) return known;
  return { ...more, lines: lines.concat(more.lines) };
}

function asText({ at, level, text }: LogLine): string {
  return `${at} ${level} ${text}`;
}

const Line = memo(function Line({ line: { at, level, text } }: { line: LogLine }): ReactElement {
  return (
    <p className={styles.line} data-level={level}>
      <time dateTime={at}>{clock.format(Date.parse(at))}</time>
      {level === "error" && <CircleX role="img" aria-label="Error" />}
      {level === "warning" && <TriangleAlert role="img" aria-label="Warning" />}
      <code>{text}</code>
    </p>
  );
});
