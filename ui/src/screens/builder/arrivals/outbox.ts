/** Files on their way to an `upload` trigger. They go on while the user is on another screen. */

import { call } from "../../../api/call";
import { base64Of } from "../../../lib/base64";
import { setHold } from "../../../lib/holds";

const PIECE_BYTES = 2_000_000;

/** It leaves the outbox once it has a run. One that was refused stays until it is dismissed. */
export type Outgoing = {
  id: string;
  automation: string;
  file: File;
  sentBytes: number;
  refusal?: string;
};

const listeners = new Set<() => void>();
let outbox: Outgoing[] = [];
/** One file at a time, so that the runs are in the order of the files. */
let lastTurn = Promise.resolve();

function replace(next: Outgoing[]): void {
  outbox = next;
  setHold("outbox", next.length > 0);
  for (const listener of listeners) listener();
}

function note(id: string, news: Partial<Outgoing>): void {
  replace(outbox.map((each) => (each.id === id ? { ...each, ...news } : each)));
}

async function deliver({ id, automation, file }: Outgoing): Promise<void> {
  const { name, size } = file;
  const isWanted = (): boolean => outbox.some((each) => each.id === id);
  // An empty file takes one empty piece.
  for (let offset = 0; offset < Math.max(size, 1) && isWanted(); offset += PIECE_BYTES) {
    const end = Math.min(offset + PIECE_BYTES, size);
    // A dropped folder can pass for an empty file. Only reading all of it fails.
    const piece = size <= PIECE_BYTES ? file : file.slice(offset, end);
    await call("send_piece", { id, offset, base64: await base64Of(piece) });
    note(id, { sentBytes: end });
  }
  if (!isWanted()) return;
  await call("send_files", { name: automation, files: [{ kind: "pieces", id, name, size }] });
  dismiss(id);
}

export function send(automation: string, file: File): void {
  const outgoing = { id: crypto.randomUUID(), automation, file, sentBytes: 0 };
  replace([...outbox, outgoing]);
  lastTurn = lastTurn
    .then(() => deliver(outgoing))
    .catch((error: unknown) => note(outgoing.id, { refusal: (error as Error).message }));
}

/** Takes a file out. One whose last piece has not gone yet starts no run. */
export function dismiss(id: string): void {
  replace(outbox.filter((each) => each.id !== id));
}

export function currentOutbox(): Outgoing[] {
  return outbox;
}

export function watchOutbox(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
