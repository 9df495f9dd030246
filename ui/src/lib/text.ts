const numbers = new Intl.NumberFormat(undefined, { maximumFractionDigits: 1 });
const SIZE_UNITS = ["kB", "MB", "GB", "TB"];

export function formatNumber(value: number): string {
  return numbers.format(value);
}

/** "1 line", "2 lines". */
export function counted(count: number, noun: string): string {
  return `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function formatSize(bytes: number): string {
  let text = counted(bytes, "byte");
  let size = bytes;
  for (const unit of SIZE_UNITS) {
    // Move up before rounding would show "1,000 kB".
    if (size < 999.95) break;
    size /= 1000;
    text = `${formatNumber(size)} ${unit}`;
  }
  return text;
}

/** The last part of a path such as `partner:/in/orders.csv`. */
export function fileName(path: string): string {
  return path.split("/").findLast((part) => part !== "") ?? path;
}
