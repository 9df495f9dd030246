import { writeFileSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";

export const xs = (count: number): string => "x".repeat(count);

export function list<T>(length: number, item: (index: number) => T): T[] {
  return Array.from({ length }, (_, index) => item(index));
}

export const nested = (levels: number): string => "[".repeat(levels) + "]".repeat(levels);

/** A CSV file of one column. */
export const column = (rows: number, value = "1"): string => `id\n${`${value}\n`.repeat(rows)}`;

export async function fill(folder: string, files: number, content = ""): Promise<void> {
  await mkdir(folder, { recursive: true });
  for (let file = 0; file < files; file++) writeFileSync(join(folder, `${file}.csv`), content);
}
