const TOKENS = /"(?:[^"\\]|\\.)*"|[{}[\],:]|[^\s"{}[\],:]+/g;

/**
 * A record's cells by column. `JSON.parse` would round long numbers, and would move columns with
 * names such as "2026" to the front.
 */
export function cellsOf(record: string): Map<string, string> {
  const [opening, ...tokens] = record.match(TOKENS) ?? [];
  if (opening !== "{") return new Map([["Record", record]]);
  const cells = new Map<string, string>();
  let field: string[] = [];
  let depth = 0;
  for (const token of tokens) {
    if (depth === 0 && (token === "," || token === "}")) {
      const [name, , ...value] = field;
      if (name !== undefined) cells.set(plain(name), plain(value.join("")));
      field = [];
    } else {
      if (token === "{" || token === "[") depth += 1;
      if (token === "}" || token === "]") depth -= 1;
      field.push(token);
    }
  }
  return cells;
}

function plain(json: string): string {
  if (json === "null") return "";
  return json.startsWith('"') ? (JSON.parse(json) as string) : json;
}
