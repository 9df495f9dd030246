import { FolderOpen } from "lucide-react";
import { useState, type ReactElement } from "react";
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
  const [isChoosing, setIsChoosing] = useState(false);

  function choose(): void {
    setIsChoosing(true);
    void pickFolder()
      .then((root) => root !== null && form.onChange({ root }), toastFailure)
      .finally(() => setIsChoosing(false));
  }

  return (
    <div className={styles.folder}>
      <Row>
        <Entry form={form} name="root" label="Folder" hint={hint} />
        <Button icon={FolderOpen} disabled={isChoosing} onClick={choose}>
          Choose…
        </Button>
      </Row>
    </div>
  );
}
