import type { Bench } from "../bench";
import { repeated, writeText } from "./files";
import { order, type Fields, type Maker } from "./records";

export type Format = {
  /** Its name in `disk`. */
  file: string;
  write: (bench: Bench, count: number, make: Maker) => unknown;
  /** The options that reading it needs. */
  read?: object;
};

/** What comes before the records, each record, and what comes after. */
export function* document(
  head: string,
  count: number,
  record: (index: number) => string,
  tail = "",
): Generator<string> {
  yield head;
  yield* repeated(count, record);
  yield tail;
}

export function escapeXml(text: string): string {
  return text.replaceAll("&", "&amp;");
}

function text(
  file: string,
  pieces: (count: number, make: Maker) => Iterable<string>,
  encoding?: BufferEncoding,
): Format {
  return {
    file,
    write: (bench, count, make) => writeText(bench.path(file), pieces(count, make), encoding),
  };
}

function delimited(delimiter: string, encoding: BufferEncoding, mark = ""): Format {
  const quote = (value: string): string =>
    /[",\n]/.test(value) ? `"${value.replaceAll('"', '""')}"` : value;
  const row = (values: string[]): string => `${values.map(quote).join(delimiter)}\r\n`;
  const pieces = (count: number, make: Maker): Iterable<string> =>
    document(mark + row(Object.keys(make(0))), count, (index) => row(Object.values(make(index))));
  return text("in/orders.csv", pieces, encoding);
}

export const CSV = delimited(",", "utf8");
/** The records hold only letters that are the same in Latin-1. */
export const CSV_1252 = delimited(";", "latin1");
export const CSV_UTF16 = delimited("\t", "utf16le", "\ufeff");

export const JSONL = text("in/orders.jsonl", (count, make) =>
  repeated(count, (index) => `${JSON.stringify(make(index))}\n`),
);

export const JSON_LIST: Format = {
  ...text("in/orders.json", (count, make) =>
    document(
      '{"orders": [',
      count,
      (index) => (index ? ",\n" : "") + JSON.stringify(make(index)),
      "]}",
    ),
  ),
  read: { extract: "orders" },
};

function element(fields: Fields): string {
  const children = Object.entries(fields).map(
    ([name, value]) => `<${name}>${escapeXml(value)}</${name}>`,
  );
  return `<order>${children.join("")}</order>\n`;
}

export const XML: Format = {
  ...text("in/orders.xml", (count, make) =>
    document("<orders>\n", count, (index) => element(make(index)), "</orders>"),
  ),
  read: { extract: "orders.order" },
};

const WIDTH = 22;

export const FIXED: Format = {
  ...text("in/orders.txt", (count, make) =>
    repeated(
      count,
      (index) =>
        `${Object.values(make(index))
          .map((value) => value.padEnd(WIDTH))
          .join("")}\n`,
    ),
  ),
  read: {
    format: "fixed",
    widths: Object.fromEntries(Object.keys(order(0)).map((name) => [name, WIDTH])),
  },
};
