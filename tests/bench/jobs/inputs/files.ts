import { createCipheriv, createHash } from "node:crypto";
import { closeSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { order, SEED } from "./records";

const MEGABYTE = 1 << 20;

/** Writes the pieces a few at a time, so that a file of any size takes little memory. */
export function writeText(
  path: string,
  pieces: Iterable<string>,
  encoding: BufferEncoding = "utf8",
): void {
  const file = openSync(path, "w");
  let pending = "";
  for (const piece of pieces) {
    pending += piece;
    if (pending.length < MEGABYTE) continue;
    writeFileSync(file, pending, encoding);
    pending = "";
  }
  writeFileSync(file, pending, encoding);
  closeSync(file);
}

export function* repeated(count: number, piece: (index: number) => string): Generator<string> {
  for (let index = 0; index < count; index++) yield piece(index);
}

/** Bytes that do not compress. */
export function writeNoise(path: string, megabytes: number): void {
  const key = createHash("md5").update(String(SEED)).digest();
  const [noise, zeros] = [createCipheriv("aes-128-ctr", key, key), Buffer.alloc(MEGABYTE)];
  const file = openSync(path, "w");
  for (let done = 0; done < megabytes; done++) writeFileSync(file, noise.update(zeros));
  closeSync(file);
}

/** Text that compresses as a table does. */
export function writeProse(path: string, megabytes: number): void {
  const lines = repeated(MEGABYTE / 32, (index) => `${Object.values(order(index)).join()}\n`);
  // Its repeats are further apart than deflate looks back.
  const block = Buffer.from([...lines].join("")).toString("latin1", 0, MEGABYTE);
  writeText(
    path,
    repeated(megabytes, () => block),
    "latin1",
  );
}

export function fileName(index: number): string {
  return `orders-${String(index).padStart(7, "0")}.csv`;
}

export function smallFile(index: number): string {
  const { id, customer, quantity } = order(index);
  return `id,customer,quantity\n${id},${customer},${quantity}\n`;
}

/** By default, CSV files of one order each. */
export function writeFiles(folder: string, count: number, content = smallFile): void {
  mkdirSync(folder, { recursive: true });
  for (let index = 0; index < count; index++) {
    writeFileSync(join(folder, fileName(index)), content(index));
  }
}
