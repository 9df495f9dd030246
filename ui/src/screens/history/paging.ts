/**
 * History fetches one page: the one under the viewport. Scrolling moves that page, which is how
 * older runs are loaded, and a live refresh costs one call however many runs are loaded.
 */

export const PAGE_SIZE = 100;

/** The page moves half its length at a time, so that it always reaches past the viewport. */
const STRIDE = PAGE_SIZE / 2;

type Row = { id: number };

/**
 * The `before` of the page that covers the rows from `firstVisible` on. New runs come in only at
 * the very top, so rows never shift under someone who has scrolled down.
 */
export function cursorFor(loaded: Row[], firstVisible: number): number | null {
  const above = Math.min(firstVisible, loaded.length) - 1;
  if (above < 0) return null;
  return loaded[above - (above % STRIDE)]?.id ?? null;
}

/** Puts a fresh page in place of the loaded rows that it covers. Both are newest first. */
export function withPage<R extends Row>(loaded: R[], before: number | null, page: R[]): R[] {
  const newer = before === null ? [] : loaded.filter(({ id }) => id >= before);
  const last = page[PAGE_SIZE - 1];
  const reachesTheEnd = last === undefined;
  // When a whole page of new runs has come, there may be more between it and the loaded ones.
  const leavesAGap = !reachesTheEnd && last.id > (loaded[0]?.id ?? 0);
  const older = reachesTheEnd || leavesAGap ? [] : loaded.filter(({ id }) => id < last.id);
  return newer.concat(page, older);
}
