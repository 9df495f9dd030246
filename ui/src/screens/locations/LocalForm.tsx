import { FolderOpen } from "lucide-react";
import type { ReactElement } from "react";
import { pickFolder } from "../../api/shell";
import { Button } from "../../components/Button";
import { Row } from "../../components/Form";
import { toastFailure } from "../../components/toasts";
import { Entry, type FormProps } from "./fields";
import styles from "./remote.module.css";

export function LocalForm(form: FormProps): ReactElement {
  return <LocalFolder form={form} hint="Its full path. Nothing outside it is read or written." />;
}

export function LocalFolder({ form, hint }: { form: FormProps; hint: string }): ReactElement {
  function choose(): void {
    pickFolder().then((root) => root !== null && form.onChange({ root }), toastFailure);
  }

  return (
    <div className={styles.folder}>
      <Row>
        <Entry form={form} name="root" label="Folder" hint={hint} />
        <Button icon={FolderOpen} onClick={choose}>
          Choose…
        </Button>
      </Row>
    </div>
  );
}
