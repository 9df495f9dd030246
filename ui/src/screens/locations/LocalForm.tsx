import type { ReactElement } from "react";
import { Entry, type FormProps } from "./fields";

export function LocalForm(form: FormProps): ReactElement {
  return (
    <Entry
      form={form}
      name="root"
      label="Folder"
      hint="Its full path. Nothing outside it is read or written."
    />
  );
}
