export type Toast = { id: number; tone: "success" | "danger"; text: string };

const MOST_SHOWN = 3;
const LIFETIME_MS = 5000;

const listeners = new Set<() => void>();
let shown: Toast[] = [];
let lastId = 0;

function replace(next: Toast[]): void {
  shown = next;
  for (const listener of listeners) listener();
}

function add(tone: Toast["tone"], text: string): number {
  const id = ++lastId;
  const others = shown.filter((toast) => toast.text !== text);
  replace([...others, { id, tone, text }].slice(-MOST_SHOWN));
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

export function currentToasts(): Toast[] {
  return shown;
}

export function watchToasts(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
