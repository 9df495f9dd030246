import type { IfExists } from "../../../api/generated";
import { Choice, Duration, Hint, More, Optional, Template, Text, Toggle } from "./fields";
import { Path } from "./Path";
import type { Entries } from "./stepEntry";

const CLASHES: Record<IfExists, string> = {
  fail: "Fail the step",
  overwrite: "Replace it",
  keep_both: "Keep both",
  skip: "Skip it",
};

export const source = <Path name="source" label="File" placeholder="The current file" />;
export const ifExists = <Choice name="if_exists" label="If the name is taken" options={CLASHES} />;
const transfer = (
  <>
    <Path name="to" label="To" placeholder="location:/folder/" required />
    <Hint>End with / to keep the file’s name. Missing folders are made.</Hint>
    {source}
    {ifExists}
  </>
);

type FileStep = "copy" | "move" | "rename" | "delete" | "create" | "write" | "find";

export const FILE_STEPS: Entries<FileStep> = {
  copy: {
    group: "Files",
    about: "Copy a file or a folder",
    blank: { to: "" },
    form: (
      <>
        {transfer}
        <Toggle name="append" label="Add it to the end of the target" />
        <Toggle name="skip_empty" label="Leave out an empty file" />
      </>
    ),
  },
  move: { group: "Files", about: "Move a file or a folder", blank: { to: "" }, form: transfer },
  rename: {
    group: "Files",
    about: "Give a file a new name",
    blank: { to: "" },
    form: (
      <>
        <Template name="to" label="New name" placeholder="done-{{file.name}}" required />
        <Hint>With its extension. It stays in its folder.</Hint>
        {source}
        {ifExists}
      </>
    ),
  },
  delete: { group: "Files", about: "Remove a file or a folder", blank: {}, form: source },
  create: {
    group: "Files",
    about: "Make an empty file or a folder",
    blank: { path: "" },
    form: (
      <>
        <Path name="path" label="Path" placeholder="location:/folder/name" required />
        <Hint>End with / to make a folder.</Hint>
        {ifExists}
      </>
    ),
  },
  write: {
    group: "Files",
    about: "Write or add text to a file",
    blank: { path: "", content: "" },
    form: (
      <>
        <Path name="path" label="Path" placeholder="location:/folder/name.txt" required />
        <Template name="content" label="Text" multiline required />
        <Toggle name="append" label="Add to the end of the file" />
        <Toggle name="skip_empty" label="Write nothing when the text is empty" />
        {ifExists}
        <Text name="encoding" label="Encoding" placeholder="UTF-8" />
      </>
    ),
  },
  find: {
    group: "Files",
    about: "Run steps for each file in a folder",
    blank: { root: "" },
    form: (
      <>
        <Path name="root" label="Folder" placeholder="location:/folder" foldersOnly required />
        <Template name="match" label="Names like" placeholder="All, or such as *.csv" />
        <Hint>Subfolders are searched too. The steps inside run once for each file found.</Hint>
        <Optional name="older_than" label="Only older files" blank="30d">
          <Duration name="older_than" label="Older than" unset="30d" />
        </Optional>
        <More title="Unfinished files" names={["settle", "all"]}>
          <Duration name="settle" label="A new file must hold still for" unset="10s" />
          <Toggle name="all" label="Take hidden and temporary files too" />
        </More>
      </>
    ),
  },
};
