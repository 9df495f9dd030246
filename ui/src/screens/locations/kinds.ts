import { HardDrive, Server, type LucideIcon } from "lucide-react";
import type { ReactElement } from "react";
import type { Location } from "../../api/generated";
import type { FormProps, Values } from "./fields";
import { LocalForm } from "./LocalForm";
import { SftpForm } from "./SftpForm";

type Kind = {
  label: string;
  icon: LucideIcon;
  /** What a new one starts with. */
  blank: Values;
  /** The fields that its form shows errors on. */
  fields: string[];
  Form: (props: FormProps) => ReactElement;
};

/** A new type of location adds a form, an entry here and its address below. */
export const KINDS: Record<Location["type"], Kind> = {
  sftp: {
    label: "SFTP server",
    icon: Server,
    blank: { host: "", user: "" },
    fields: ["host", "port", "user", "password", "private_key", "passphrase", "root"],
    Form: SftpForm,
  },
  local: {
    label: "Folder on this computer",
    icon: HardDrive,
    blank: { root: "" },
    fields: ["root"],
    Form: LocalForm,
  },
};

export function addressOf(location: Location): string {
  switch (location.type) {
    case "local":
      return location.root;
    case "sftp": {
      const { user, host, port, root } = location;
      return `${user}@${host}${port === 22 ? "" : `:${port}`} ${root}`;
    }
  }
}
