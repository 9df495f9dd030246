import type { Preview, PreviewRow } from "../../../api/generated";
import type { Fields } from "../draft/tree";

const plain = (name: string): string => name.replace(/[\s_-]/g, "").toLowerCase();

/** The name under which `columns` keeps a header. YAML may say `order_id` for "Order ID". */
export function keptAs(columns: Fields, headers: string[], header: string): string | undefined {
  if (Object.hasOwn(columns, header)) return header;
  const isAlike = (name: string): boolean =>
    plain(name) === plain(header) && !headers.includes(name);
  return Object.keys(columns).find(isAlike);
}

/** `columns` with one more, in the file's order whatever the order of ticking. */
export function withColumn(columns: Fields, headers: string[], header: string): Fields {
  const later = headers.slice(headers.indexOf(header) + 1);
  const next = new Set(later.map((each) => keptAs(columns, headers, each)));
  const entries = Object.entries(columns);
  const place = entries.findIndex(([name]) => next.has(name));
  return Object.fromEntries(
    entries.toSpliced(place < 0 ? entries.length : place, 0, [header, "text"]),
  );
}

/** Rows with every column of the file: converted where it is kept, as written where it is not. */
export function overlaid(written: Preview, typed: Preview, columns: Fields): PreviewRow[] {
  const headers = written.columns;
  const places = headers.map((header) => {
    const name = keptAs(columns, headers, header);
    return name === undefined ? -1 : typed.columns.indexOf(name);
  });
  const originals = new Map(written.rows.map(({ number, cells }) => [number, cells]));
  return typed.rows.map((row) => ({
    ...row,
    cells: places.map(
      (place, index) => (place < 0 ? originals.get(row.number)?.[index] : row.cells[place]) ?? null,
    ),
  }));
}
