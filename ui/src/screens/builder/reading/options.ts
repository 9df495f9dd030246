import type { ColumnType, DateOrder, Format, ReadOptions } from "../../../api/generated";

/** A `read` step holds these among its own fields. */
export const READ_OPTIONS = Object.keys({
  format: true,
  mode: true,
  interval: true,
  concurrency: true,
  batch: true,
  delimiter: true,
  encoding: true,
  trim: true,
  skip_empty_lines: true,
  skip_lines: true,
  skip_last: true,
  headers: true,
  header_row: true,
  group_by: true,
  sheet: true,
  extract: true,
  xml: true,
  lists: true,
  widths: true,
  columns: true,
  decimal: true,
  date_order: true,
} satisfies Record<keyof ReadOptions, true>);

export const FORMATS: Record<Format, string> = {
  csv: "CSV",
  xls: "Workbook",
  json: "JSON",
  xml: "XML",
  fixed: "Fixed width",
  raw: "Raw content",
};

export const DELIMITERS: Record<string, string> = {
  ",": "Comma",
  ";": "Semicolon",
  "\\t": "Tab",
  "|": "Pipe",
};

export const DECIMALS = { point: "Point: 1,250.50", comma: "Comma: 1.250,50" };

export const ORDERS: Record<DateOrder, string> = {
  dmy: "Day first: 31/01/2027",
  mdy: "Month first: 01/31/2027",
  ymd: "Year first: 27/01/31",
};

export const COLUMN_TYPES: Record<ColumnType, string> = {
  text: "Text",
  number: "Number",
  boolean: "Yes or no",
  date: "Date",
  datetime: "Date and time",
};
