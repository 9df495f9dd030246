import { join } from "node:path";
import { column, fill, list, xs } from "./support/inputs";
import { limit, upTo, type Attempt } from "./support/limit";

function converting(name: string, content: (size: number) => string, to: string): Attempt {
  return async (box, size) => {
    await box.put(name, content(size));
    return box.run([{ type: "convert", source: `disk:/${name}`, to: `disk:/out/${to}` }]);
  };
}

limit("sources", { past: 100_001 }, /over 100000 files/, async (box, files) => {
  await fill(join(box.root, "in"), files);
  return box.run([{ type: "convert", sources: "disk:/in/*.csv", to: "disk:/out/a.csv" }]);
});

const ids = (count: number): string => `id\n${list(count, String).join("\n")}\n`;
limit(
  "files of a split",
  { past: 10_001 },
  /10000 files/,
  converting("a.csv", ids, "{{data.id}}.csv"),
);

const keys = (count: number): string =>
  JSON.stringify(Object.fromEntries(list(count, (index) => [`c${index}`, 1])));
limit("keys of a table", upTo(16_384), /16384 keys/, converting("a.json", keys, "a.csv"));

limit(
  "rows of an xlsx",
  upTo(1_048_576),
  /1048576 rows/,
  converting("a.csv", (rows) => column(rows - 1), "a.xlsx"),
);
limit(
  "characters of a cell",
  upTo(32_767),
  /32767 characters/,
  converting("a.csv", (n) => column(1, xs(n)), "a.xlsx"),
);
