/** The core's advice names fields as YAML does. In a form, it names them by their labels. */
const ADVICE: Record<string, string> = {
  "set `local_network: true` to allow that": "switch on “Allow the local network” to reach it",
  "with `local_network: true`": "with “Allow the local network” on",
  "set `source` to a path": "choose one under “File”",
  "set the step's `source`": "choose one under “File”",
  "set the automation's `location`": "choose a location under “Name and settings”",
  "set `if_exists` to `overwrite`, `keep_both` or `skip`": "change “If the name is taken”",
  "use the field `name`": "choose “Name”",
  "set `format` to `csv` or `json`": "choose its “Format” in Read options",
  "set `delimiter`": "choose the “Separator” in Read options",
  "set `encoding`": "set “Encoding”",
  "set `skip_lines`": "set “Skip first lines”",
  "set `skip_last`": "set “Skip last rows”",
};

export function inFormWords(message: string): string {
  return Object.entries(ADVICE).reduce((text, [yaml, form]) => text.replace(yaml, form), message);
}
