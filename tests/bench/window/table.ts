const rows: string[][] = [["Measure", "Samples", "Median", "95th percentile", "Worst"]];

/** Adds a row. The samples are milliseconds. */
export function record(measure: string, samples: number[]): void {
  const sorted = samples.toSorted((a, b) => a - b);
  const at = (share: number): string =>
    `${Math.round(sorted[Math.ceil(share * sorted.length) - 1] ?? NaN)} ms`;
  rows.push([measure, String(sorted.length), at(0.5), at(0.95), at(1)]);
}

export function printTable(): void {
  const [header = [], ...body] = rows;
  const lines = [header, header.map(() => "---"), ...body].map((row) => `| ${row.join(" | ")} |`);
  console.log(`\n${lines.join("\n")}\n`);
}
