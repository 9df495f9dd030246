/** The fields that several types of remote location share. */

import type { ReactElement } from "react";
import { Entry, Flag, type FormProps } from "./fields";
import styles from "./remote.module.css";

type Props = { form: FormProps };

export function Address(props: Props & { example: string; port: number }): ReactElement {
  const { form, example, port } = props;
  return (
    <div className={styles.address}>
      <Entry form={form} name="host" label="Server" placeholder={example} />
      <Entry form={form} name="port" label="Port" placeholder={String(port)} optional numeric />
    </div>
  );
}

export function Root({ form, hasHome }: Props & { hasHome?: boolean }): ReactElement {
  const hint = `Paths start here.${hasHome ? " A single dot is the user’s home folder." : ""}`;
  return <Entry form={form} name="root" label="Folder" placeholder="/" hint={hint} optional />;
}

export function Connections({ form, usual }: Props & { usual: number }): ReactElement {
  return (
    <Entry
      form={form}
      name="connections"
      label="Connections at most"
      placeholder={String(usual)}
      optional
      numeric
    />
  );
}

export function DirectWrite({ form }: Props): ReactElement {
  return (
    <div>
      <Flag form={form} name="direct_write" label="Upload under the final name" />
      <p className="caption">
        For a server that refuses renames or takes uploads away. Others may then see a file before
        it is whole.
      </p>
    </div>
  );
}
