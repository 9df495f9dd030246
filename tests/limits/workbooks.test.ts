import { randomBytes } from "node:crypto";
import { byTwice, limit, upTo, type Attempt } from "./support/limit";
import { KB, MB } from "./support/sandbox";
import { zipOf, type Pieces } from "./support/zip";

type Parts = [name: string, content: string | Pieces][];

const RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const HEADER = '<row><c t="inlineStr"><is><t>id</t></is></c></row>';

function relation(type: string, target: string): string {
  return `<Relationships><Relationship Id="r1" Type="${RELATIONS}/${type}" Target="${target}"/></Relationships>`;
}

function xlsx(rows: Pieces, more: Parts = [], padding: Pieces = []): Parts {
  const book = `<workbook xmlns:r="${RELATIONS}"><sheets><sheet name="A" r:id="r1"/></sheets></workbook>`;
  const sheet: Pieces = [
    [`<worksheet><sheetData>${HEADER}`, 1],
    ...rows,
    ["</sheetData></worksheet>", 1],
  ];
  return [
    ["_rels/.rels", relation("officeDocument", "xl/workbook.xml")],
    ["xl/workbook.xml", [[book, 1], ...padding]],
    ["xl/_rels/workbook.xml.rels", relation("worksheet", "sheet.xml")],
    ["xl/sheet.xml", sheet],
    ...more,
  ];
}

function reading(name: string, parts: (size: number) => Parts): Attempt {
  return async (box, size) => box.cli(["read", await box.put(name, zipOf(parts(size)))]);
}

const flat = (megabytes: number): Pieces => [[" ".repeat(MB), megabytes]];
/** It packs to about a hundredth, which the limit on the ratio allows. */
const rough = (megabytes: number): Pieces => [
  [
    randomBytes(8 * KB)
      .toString("hex")
      .padEnd(MB),
    megabytes,
  ],
];

limit(
  "megabytes at any ratio",
  { within: 63, past: 64 },
  /250 times/,
  reading("a.xlsx", (size) => xlsx([], [["more", flat(size)]])),
);
limit(
  "megabytes unpacked",
  { within: 4095, past: 4096 },
  /4 GB/,
  reading("a.xlsx", (size) =>
    xlsx(
      [],
      [
        ["one", rough(2048)],
        ["two", rough(size - 2048)],
      ],
    ),
  ),
);
limit(
  "megabytes of a part that is held",
  { past: 1024 },
  /limit of 1 GB/,
  reading("a.xlsx", (size) => xlsx([], [], rough(size))),
);
limit(
  "megabytes of a row",
  byTwice(64),
  /row is past the limit of 64 MB/,
  reading("a.xlsx", (size) =>
    xlsx([['<row><c t="inlineStr"><is><t>', 1], ...rough(size), ["</t></is></c></row>", 1]]),
  ),
);
limit(
  "columns",
  upTo(16_384),
  /16384 columns/,
  reading("a.xlsx", (columns) => xlsx([[`<row>${"<c><v>1</v></c>".repeat(columns)}</row>`, 2]])),
);

function ods(rows: number): Parts {
  const cell =
    '<table:table-cell office:value-type="float" office:value="1" table:number-columns-repeated="1000"/>';
  const row = `<table:table-row table:number-rows-repeated="${rows}">${cell}</table:table-row>`;
  const table = `<office:spreadsheet><table:table table:name="A">${row}</table:table></office:spreadsheet>`;
  return [
    ["mimetype", "application/vnd.oasis.opendocument.spreadsheet"],
    ["META-INF/manifest.xml", "<manifest:manifest/>"],
    [
      "content.xml",
      `<office:document-content><office:body>${table}</office:body></office:document-content>`,
    ],
  ];
}

limit("thousands of cells in an ods", { past: 20_001 }, /20000000 cells/, reading("a.ods", ods));
limit("bytes of an xls", { past: 256 * MB + 1 }, /256 MB/, async (box, bytes) =>
  box.cli(["read", await box.putSparse("a.xls", bytes, Buffer.from("d0cf11e0a1b11ae1", "hex"))]),
);
