import { constants, crc32, deflateRawSync } from "node:zlib";

/** Pieces of text, each with how often it comes. A piece is packed once, so gigabytes are cheap. */
export type Pieces = [text: string, times: number][];

const LAST_BLOCK = deflateRawSync("");

/** Little-endian numbers, each after its width in bytes. */
function fields(...pairs: [width: 2 | 4 | 8, value: number][]): Buffer {
  const bytesOf = ([width, value]: [number, number]): Buffer => {
    const bytes = Buffer.alloc(width);
    bytes.writeUIntLE(value, 0, Math.min(width, 6));
    return bytes;
  };
  return Buffer.concat(pairs.map(bytesOf));
}

function pack(pieces: Pieces): { packed: Buffer; size: number; sum: number } {
  const blocks: Buffer[] = [];
  let [size, sum] = [0, 0];
  for (const [text, times] of pieces) {
    const bytes = Buffer.from(text);
    const block = deflateRawSync(bytes, { finishFlush: constants.Z_FULL_FLUSH });
    for (let time = 0; time < times; time++) {
      blocks.push(block);
      [size, sum] = [size + bytes.length, crc32(bytes, sum)];
    }
  }
  return { packed: Buffer.concat([...blocks, LAST_BLOCK]), size, sum };
}

/** A zip archive of any number of entries, each under 4 GB. */
export function zipOf(entries: [name: string, content: string | Pieces][]): Buffer {
  const [files, directory]: [Buffer[], Buffer[]] = [[], []];
  let start = 0;
  for (const [path, content] of entries) {
    const { packed, size, sum } = pack(typeof content === "string" ? [[content, 1]] : content);
    const name = Buffer.from(path);
    const header = Buffer.concat([
      fields([2, 20], [2, 0], [2, 8], [2, 0], [2, 0x21], [4, sum]),
      fields([4, packed.length], [4, size], [2, name.length], [2, 0]),
    ]);
    const place = fields([2, 0], [2, 0], [2, 0], [4, 0], [4, start]);
    const file = Buffer.concat([fields([4, 0x04034b50]), header, name, packed]);
    directory.push(Buffer.concat([fields([4, 0x02014b50], [2, 20]), header, place, name]));
    files.push(file);
    start += file.length;
  }
  const [listing, count] = [Buffer.concat(directory), entries.length];
  const [size, few] = [listing.length, Math.min(count, 0xffff)];
  return Buffer.concat([
    Buffer.concat(files),
    listing,
    fields([4, 0x06064b50], [8, 44], [2, 45], [2, 45], [4, 0], [4, 0]),
    fields([8, count], [8, count], [8, size], [8, start]),
    fields([4, 0x07064b50], [4, 0], [8, start + size], [4, 1]),
    fields([4, 0x06054b50], [4, 0], [2, few], [2, few], [4, size], [4, start], [2, 0]),
  ]);
}
