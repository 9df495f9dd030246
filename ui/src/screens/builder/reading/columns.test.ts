import { expect, test } from "vitest";
import type { Preview } from "../../../api/generated";
import { keptAs, overlaid, withColumn } from "./columns";

const HEADERS = ["Order ID", "note", "qty"];

test("a column is found however YAML spells it, unless that is another's very name", () => {
  expect(keptAs({ order_id: "text" }, HEADERS, "Order ID")).toBe("order_id");
  expect(keptAs({ order_id: "text" }, [...HEADERS, "order_id"], "Order ID")).toBeUndefined();
  expect(keptAs({}, ["constructor"], "constructor")).toBeUndefined();
});

test("ticked columns keep the file's order", () => {
  const ticked = ["qty", "Order ID", "note"].reduce(
    (columns, header) => withColumn(columns, HEADERS, header),
    {},
  );
  expect(Object.keys(ticked)).toEqual(HEADERS);
});

test("converted cells are laid over those as written", () => {
  const preview = (columns: string[], cells: (string | null)[]): Preview =>
    ({ columns, rows: [{ number: 1, line: 2, cells, problem: null }] }) as Preview;
  const written = preview(HEADERS, [" 7", "soon", "1.250,00"]);
  const typed = preview(["qty", "order_id"], ["1250", "7"]);
  const [row] = overlaid(written, typed, { qty: "number", order_id: "text" });
  expect(row?.cells).toEqual(["7", "soon", "1250"]);
});
