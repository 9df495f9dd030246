import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";

/** Makes a local location, `disk`, with these files in its folder `/in`. */
export async function disk(folder: string, files: Record<string, string> = {}): Promise<object> {
  const root = join(folder, "disk");
  await mkdir(join(root, "in"), { recursive: true });
  for (const [name, text] of Object.entries(files)) await writeFile(join(root, "in", name), text);
  return { disk: { type: "local", root } };
}

/** A trigger that takes what is in `disk:/in` at once. */
export const INBOX = { type: "file", folder: "disk:/in", settle: "0s", existing: "process" };
export const INBOX_BY_LINE = { ...INBOX, read: { mode: "per_line" } };

export const BY_HAND = { type: "manual" };

export function failWhen(condition: string, message: string): object {
  return { type: "if", condition, then: [{ type: "fail", message }] };
}

export function csvOf(lines: number): string {
  const rows = Array.from(
    { length: lines },
    (_, index) => `${index + 1},Customer ${index + 1},TEA`,
  );
  return `id,customer,sku\n${rows.join("\n")}\n`;
}
