export type Toast = {
  id: number;
  tone: "success" | "danger" | "warning" | "accent";
  text: string;
  /** A toast takes the place of one in the same group. */
  group: string;
  /** How many it stands for. */
  count: number;
  action?: { label: string; run: () => void };
};

const MOST_SHOWN = 3;
const LIFETIME_MS = 5000;

const listeners = new Set<() => void>();
let shown: Toast[] = [];
let lastId = 0;

function replace(next: Toast[]): void {
  shown = next;
  for (const listener of listeners) listener();
}

function add(tone: Toast["tone"], text: string, group = text, action?: Toast["action"]): number {
  const id = ++lastId;
  const others = shown.filter((toast) => toast.group !== group);
  const earlier = group === text ? undefined : shown.find((toast) => toast.group === group);
  const count = (earlier?.count ?? 0) + 1;
  replace([...others, { id, tone, text, group, count, action }].slice(-MOST_SHOWN));
  return id;
}

export function dismissToast(id: number): void {
  replace(shown.filter((toast) => toast.id !== id));
}

export function toastSuccess(text: string): void {
  setTimeout(dismissToast, LIFETIME_MS, add("success", text));
}

/** A failure stays until it is dismissed, so that it cannot be missed. */
export function toastFailure({ message }: { message: string }): void {
  add("danger", message);
}

/** It was done, but may not be what was meant. This stays too. */
export function toastWarning(text: string): void {
  add("warning", text);
}

/** News from a run. Those of one tone are merged into the latest, and a warning stays. */
export function toastNews(tone: "warning" | "accent", text: string, action: Toast["action"]): void {
  const id = add(tone, text, `news:${tone}`, action);
  if (tone === "accent") setTimeout(dismissToast, 2 * LIFETIME_MS, id);
}

export function currentToasts(): Toast[] {
  return shown;
}

export function watchToasts(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
