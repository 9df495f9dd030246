import { BY_HAND, INBOX } from "../../../window/support/inbox";
import { flow, POLL, RUN, type Case } from "../case";
import { writeNoise, writeProse } from "../inputs/files";
import {
  CSV,
  CSV_1252,
  CSV_UTF16,
  FIXED,
  JSON_LIST,
  JSONL,
  XML,
  type Format,
} from "../inputs/formats";
import { letter, order, wide, type Maker } from "../inputs/records";
import { ODS, XLSX } from "../inputs/workbooks";
import { all, prints, readBack, records, runs, same } from "../verify";

/** A workbook's empty cell is null, so these records have none. */
const filled: Maker = (index) => ({ ...order(index), note: order(index).note || "None" });

function reading(name: string, format: Format, usual: number, make: Maker = order): Case {
  return {
    name: `read ${name}`,
    unit: "records",
    sizes: [10, usual],
    jobs: async (bench, count) => {
      await format.write(bench, count, make);
      return [
        {
          time: ["read", format.file, "--options", JSON.stringify(format.read ?? {})],
          verify: records(count, make),
          floor: /xlsx|ods/.test(format.file)
            ? { name: "unzip", script: `unzip -tq ${format.file}` }
            : { name: "cp", script: `cp ${format.file} floor` },
        },
      ];
    },
  };
}

type Writing = { to: string; usual: number; make?: Maker; output?: object; read?: object };

function writing(name: string, { to, usual, make = order, output, read }: Writing): Case {
  return {
    name: `write ${name}`,
    unit: "records",
    sizes: [10, usual],
    jobs: async (bench, count) => {
      await CSV.write(bench, count, make);
      return [
        {
          workspace: flow(BY_HAND, [
            { type: "convert", source: `disk:/${CSV.file}`, to: `/${to}`, output },
          ]),
          time: RUN,
          verify: async () => records(count, make)(await readBack(bench, to, read)),
          floor: { name: "cp", script: `cp ${to} floor; sync floor` },
        },
      ];
    },
  };
}

/** A file that is read whole as `raw`, and written out again. */
function raw(name: string, isText: boolean): Case {
  return {
    name: `read and write raw ${name}`,
    unit: "MB",
    sizes: [1, 4],
    jobs: (bench, megabytes) => {
      (isText ? writeProse : writeNoise)(bench.path("in/file.dat"), megabytes);
      const write = { type: "write", path: "/out", content: "{{data.content}}" };
      return [
        {
          workspace: flow({ ...INBOX, read: { format: "raw" } }, [write]),
          time: POLL,
          verify: all(
            runs(bench, 1),
            isText
              ? same(bench, "in/file.dat", "out")
              : prints(bench, "base64 -d out | cmp - in/file.dat", ""),
          ),
          floor: {
            name: isText ? "cp" : "base64",
            script: `${isText ? "cat" : "base64"} in/file.dat >floor; sync floor`,
          },
        },
      ];
    },
  };
}

const XML_RECORDS = { extract: "records.record" };

export const FORMATS: Case[] = [
  reading("csv", CSV, 200_000),
  reading("csv in Windows-1252", CSV_1252, 200_000),
  reading("csv in UTF-16", CSV_UTF16, 200_000),
  reading("csv of 400 columns", CSV, 2000, wide),
  reading("csv with long quoted values", CSV, 2000, letter),
  reading("jsonl", JSONL, 100_000),
  reading("jsonl of 400 columns", JSONL, 2000, wide),
  reading("json", JSON_LIST, 100_000),
  reading("json by JSONPath", { ...JSON_LIST, read: { extract: "$.orders[?(@.id)]" } }, 20_000),
  reading("xml", XML, 50_000),
  reading("xml of 400 columns", XML, 1000, wide),
  reading("fixed", FIXED, 100_000),
  reading("xlsx", XLSX, 50_000, filled),
  reading("xlsx of 400 columns", XLSX, 1000, wide),
  reading("ods", ODS, 10_000, filled),
  raw("text", true),
  raw("bytes", false),
  writing("csv", { to: "out.csv", usual: 200_000 }),
  writing("csv in Windows-1252", {
    to: "out.csv",
    usual: 200_000,
    output: { delimiter: ";", encoding: "windows-1252" },
  }),
  writing("csv of 400 columns", { to: "out.csv", usual: 2000, make: wide }),
  writing("csv with long quoted values", { to: "out.csv", usual: 2000, make: letter }),
  writing("jsonl", { to: "out.jsonl", usual: 200_000 }),
  writing("json", { to: "out.json", usual: 200_000 }),
  writing("xml", { to: "out.xml", usual: 100_000, read: XML_RECORDS }),
  writing("xml of 400 columns", { to: "out.xml", usual: 1000, make: wide, read: XML_RECORDS }),
  writing("xlsx", { to: "out.xlsx", usual: 100_000, make: filled }),
  writing("xlsx of 400 columns", { to: "out.xlsx", usual: 1000, make: wide }),
];
