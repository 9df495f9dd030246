/** Each record depends only on the seed and its index, so a check can make it again. */

export const SEED = Number(process.env.BENCH_SEED ?? 1);

export type Fields = Record<string, string>;
export type Maker = (index: number) => Fields;

const CITIES = ["Lisbon", "Zürich", "Malmö", "Leeds", "Besançon", "Gent", "Torino", "Köln"];
const NOTES = ["", "Leave at the door", "Ring twice, then wait", 'Marked "fragile"', "Tea & cups"];

/** A whole number below `limit`. */
function chance(index: number, column: number, limit: number): number {
  let mixed = Math.imul(index + 1, 0x9e3779b1) ^ Math.imul(column + 1000 * SEED, 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d);
  return ((mixed ^ (mixed >>> 13)) >>> 0) % limit;
}

export type Order = Record<
  "id" | "customer" | "city" | "quantity" | "price" | "placed" | "note",
  string
>;

export function order(index: number): Order {
  return {
    id: String(index + 1),
    customer: `Customer ${chance(index, 1, 5000)}`,
    city: CITIES[chance(index, 2, CITIES.length)] ?? "",
    quantity: String(1 + chance(index, 3, 40)),
    price: `${chance(index, 4, 900)}.${25 * (1 + 2 * chance(index, 5, 2))}`,
    placed: `2027-0${1 + chance(index, 6, 9)}-${10 + chance(index, 7, 19)}`,
    note: NOTES[chance(index, 8, NOTES.length)] ?? "",
  };
}

const WIDE_COLUMNS = Array.from({ length: 400 }, (_, column) => `measure_${column}`);

export function wide(index: number): Fields {
  return Object.fromEntries(
    WIDE_COLUMNS.map((name, at) => [name, `v${chance(index, at, 10_000)}`]),
  );
}

/** About 10 KB of text with commas, quotes and line ends. */
export function letter(index: number): Fields {
  const paragraph = `Dear customer ${chance(index, 1, 5000)}, your "order" has left our store today.\n`;
  return { id: String(index + 1), text: `${paragraph.repeat(170)}Regards` };
}
