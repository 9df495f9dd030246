/** The core's advice names fields as YAML does. In a form, it names them by their labels. */
const ADVICE: Record<string, string> = {
  "set `local_network: true` to allow that": "switch on “Allow the local network” to reach it",
  "with `local_network: true`": "with “Allow the local network” on",
  "set `source` to a path": "choose one under “File”",
  "set the step's `source`": "choose one under “File”",
  "set the automation's `location`": "choose a location under “Name and settings”",
  "set `if_exists` to `overwrite`, `keep_both` or `skip`": "change “If the name is taken”",
  "use the field `name`": "choose “Name”",
  "set `format` to `csv`, `xls`, `json`, `xml`, `fixed` or `raw`":
    "choose its “Format” in Read options",
  "set `format` to `csv`, `jsonl`, `json`, `xml` or `xlsx`": "choose one under “Write as”",
  "or set `format`": "or choose a format under “Write as”",
  "(see `format: xls`)": "(see the format “Workbook”)",
  "(see `format: xml`)": "(see the format “XML”)",
  "(see `format: json`)": "(see the format “JSON”)",
  "give each column's width, as in {id: 3, name: 10}": "add each field with its width",
  "these are for `format: fixed`": "widths are only for the format “Fixed width”",
  "characters of `widths`": "characters of the widths",
  "`decimal` to `point` or `comma`": "“Decimal mark”",
  "`date_order` to `dmy`, `mdy` or `ymd`": "“Date order”",
  "`extract` finds": "“Where the records are” finds",
  "its list in `extract`": "its list in “Where the records are”",
  "for `group_by`": "for “Group rows by”",
  "name one in `sheet`": "choose one under “Sheet”",
  "`sheet` names another": "choose another under “Sheet”",
  "`allow_unprotected` accepts": "“Take files with no integrity check” accepts",
  "set `verify_with`": "choose a key under “Must be signed by”",
  "use this or `authorization`": "use this or “Authorization”",
  "`body_type: multipart`": "“The file, with form fields”",
  "`multipart` sends": "“The file, with form fields” sends",
  "stand in `args`": "stand in an argument",
  "`infected` needs `scan`": "to find infected files, fill in “Virus scan”",
  "an `inbox` location": "an SFTP inbox",
  "past `max_size`,": "larger than the limit of",
  "set `delimiter`": "choose the “Separator” in Read options",
  "set `encoding`": "set “Encoding”",
  "set `skip_lines`": "set “Skip first lines”",
  "set `skip_last`": "set “Skip last rows”",
};

export function inFormWords(message: string): string {
  return Object.entries(ADVICE).reduce((text, [yaml, form]) => text.replace(yaml, form), message);
}
