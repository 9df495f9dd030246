import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import type { Bench } from "../bench";
import { writeText } from "./files";
import { document, escapeXml, type Format } from "./formats";
import type { Maker } from "./records";

const OOXML = "http://schemas.openxmlformats.org";
const RELATIONS = `${OOXML}/officeDocument/2006/relationships`;
const SHEETS = `xmlns="${OOXML}/spreadsheetml/2006/main"`;

/** The parts are written in order, so a later one may use what an earlier one gathered. */
async function pack(
  bench: Bench,
  file: string,
  parts: Record<string, () => Iterable<string>>,
): Promise<void> {
  for (const [name, pieces] of Object.entries(parts)) {
    const path = bench.path(`parts/${name}`);
    mkdirSync(dirname(path), { recursive: true });
    writeText(path, pieces());
  }
  await bench.shell(`cd parts; zip -q1r ../${file} .; rm -r ../parts`);
}

/** Row 0 is the header. */
function valuesOf(make: Maker, row: number): string[] {
  return row ? Object.values(make(row - 1)) : Object.keys(make(0));
}

function columnName(column: number): string {
  const last = String.fromCharCode(65 + (column % 26));
  return column < 26 ? last : columnName(Math.floor(column / 26) - 1) + last;
}

function relations(targets: Record<string, string>): string[] {
  const each = Object.entries(targets).map(
    ([type, target]) =>
      `<Relationship Id="${type}" Type="${RELATIONS}/${type}" Target="${target}"/>`,
  );
  return [
    `<Relationships xmlns="${OOXML}/package/2006/relationships">`,
    ...each,
    "</Relationships>",
  ];
}

/** With shared strings, as Excel saves it. */
export const XLSX: Format = {
  file: "in/orders.xlsx",
  write: (bench, count, make) => {
    const strings = new Map<string, number>();
    const row = (index: number): string => {
      const cells = valuesOf(make, index).map((value, column) => {
        const shared = strings.get(value) ?? strings.size;
        strings.set(value, shared);
        return `<c r="${columnName(column)}${index + 1}" t="s"><v>${shared}</v></c>`;
      });
      return `<row r="${index + 1}">${cells.join("")}</row>`;
    };
    return pack(bench, XLSX.file, {
      "[Content_Types].xml": () => [`<Types xmlns="${OOXML}/package/2006/content-types"/>`],
      "_rels/.rels": () => relations({ officeDocument: "xl/workbook.xml" }),
      "xl/_rels/workbook.xml.rels": () =>
        relations({ worksheet: "worksheets/sheet1.xml", sharedStrings: "sharedStrings.xml" }),
      "xl/workbook.xml": () => [
        `<workbook ${SHEETS} xmlns:r="${RELATIONS}"><sheets>`,
        '<sheet name="Orders" sheetId="1" r:id="worksheet"/></sheets></workbook>',
      ],
      "xl/worksheets/sheet1.xml": () =>
        document(`<worksheet ${SHEETS}><sheetData>`, count + 1, row, "</sheetData></worksheet>"),
      "xl/sharedStrings.xml": () => [
        `<sst ${SHEETS}>`,
        ...[...strings.keys()].map((value) => `<si><t>${escapeXml(value)}</t></si>`),
        "</sst>",
      ],
    });
  },
};

export const ODS: Format = {
  file: "in/orders.ods",
  write: (bench, count, make) => {
    const space = (name: string): string =>
      `xmlns:${name}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`;
    const cell = (value: string): string =>
      `<table:table-cell office:value-type="string"><text:p>${escapeXml(value)}</text:p></table:table-cell>`;
    return pack(bench, ODS.file, {
      mimetype: () => ["application/vnd.oasis.opendocument.spreadsheet"],
      "META-INF/manifest.xml": () => [`<manifest:manifest ${space("manifest")}/>`],
      "content.xml": () =>
        document(
          `<office:document-content ${["office", "table", "text"].map(space).join(" ")}>` +
            '<office:body><office:spreadsheet><table:table table:name="Orders">',
          count + 1,
          (row) => `<table:table-row>${valuesOf(make, row).map(cell).join("")}</table:table-row>`,
          "</table:table></office:spreadsheet></office:body></office:document-content>",
        ),
    });
  },
};
