import type { UseQueryResult } from "@tanstack/react-query";
import { RotateCw, TriangleAlert, type LucideIcon } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import type { Tone } from "../design/tone";
import { Button } from "./Button";
import { Message } from "./Message";
import styles from "./States.module.css";

type NoticeProps = {
  icon: LucideIcon;
  title: string;
  tone?: Tone;
  action?: ReactNode;
  children: ReactNode;
};

/** Fills a pane that has nothing else to show, and says why. */
export function Notice(props: NoticeProps): ReactElement {
  const { icon: Icon, title, tone = "neutral", action, children } = props;
  return (
    <div className={styles.notice} role={tone === "danger" ? "alert" : undefined}>
      <span className={styles.icon} data-tone={tone}>
        <Icon />
      </span>
      <h2>{title}</h2>
      <p className="muted">{children}</p>
      {action}
    </div>
  );
}

type PendingProps = {
  query: UseQueryResult;
  /** Completes "Loading …" and "Could not load …". */
  what: string;
};

/** Stands in for an answer that is missing: a skeleton while it loads, the reason if it failed. */
export function Pending({ query, what }: PendingProps): ReactElement {
  if (query.error) {
    const retry = (
      <Button icon={RotateCw} busy={query.isFetching} onClick={() => void query.refetch()}>
        Try again
      </Button>
    );
    return (
      <Notice icon={TriangleAlert} tone="danger" title={`Could not load ${what}`} action={retry}>
        <Message text={query.error.message} />
      </Notice>
    );
  }
  return <Skeleton what={what} />;
}

export function Skeleton({ what }: { what: string }): ReactElement {
  return (
    <div className={styles.skeleton} role="status" aria-label={`Loading ${what}`}>
      <div />
      <div />
      <div />
    </div>
  );
}
