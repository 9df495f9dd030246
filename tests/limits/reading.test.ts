/** What a reader must hold in memory. */

import { column, list, nested, xs } from "./support/inputs";
import { about, byTwice, limit, upTo, type Attempt } from "./support/limit";
import { KB, MB } from "./support/sandbox";

function reading(name: string, content: (size: number) => string, options = {}): Attempt {
  return async (box, size) =>
    box.cli(["read", await box.put(name, content(size)), "--options", JSON.stringify(options)]);
}

function holding(content: (size: number) => string): Attempt {
  return async (box, size) => {
    await box.put("a.csv", content(size));
    return box.run([{ type: "read", source: "disk:/a.csv" }]);
  };
}

const header = (columns: number): string => list(columns, (index) => `c${index}`).join();
const manyValues = (values: number): string =>
  `${header(100)}\n${`${"1,".repeat(99)}1\n`.repeat(values / 100)}`;
const muchText = (bytes: number): string => column(Math.floor(bytes / (8 * KB)), xs(8 * KB));

limit("values held", about(12_000_000), /12000000 values/, holding(manyValues));
limit("text held", about(128 * MB), /128 MB of text/, holding(muchText));
const byKey = (name: string, content: (size: number) => string): Attempt =>
  reading("a.csv", content, { group_by: name });
limit("values in group_by", about(12_000_000), /12000000 values/, byKey("c0", manyValues));
limit("text in group_by", about(128 * MB), /128 MB of text/, byKey("id", muchText));

const HELD = about(64 * MB);
limit(
  "a JSON record",
  byTwice(64 * MB),
  /64 MB/,
  reading("a.json", (n) => `[{"a":"${xs(n)}"}]`),
);
limit(
  "an XML record",
  HELD,
  /64 MB/,
  reading("a.xml", (n) => `<a>${xs(n)}</a>`),
);
limit("a raw file", upTo(64 * MB), /64 MB/, reading("a.bin", xs, { format: "raw" }));
const records = (bytes: number): string =>
  JSON.stringify(list(bytes / KB, () => ({ a: xs(KB - 9) })));
limit("a file for JSONPath", HELD, /64 MB/, reading("a.json", records, { extract: "$..a" }));

const elements = (levels: number): string => "<a>".repeat(levels) + "</a>".repeat(levels);
limit(
  "levels of JSON",
  upTo(128),
  /128 levels/,
  reading("a.json", (n) => `{"a":${nested(n - 1)}}`),
);
limit("levels of XML", upTo(128), /128 levels/, reading("a.xml", elements));

limit(
  "a CSV row",
  byTwice(16 * MB),
  /16 MB/,
  reading("a.csv", (bytes) => column(1, xs(bytes))),
);
const wide = (columns: number): string => `${header(columns)}\n${list(columns, String).join()}\n`;
limit("columns of CSV", upTo(16_384), /16384 columns/, reading("a.csv", wide));
