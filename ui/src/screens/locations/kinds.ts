import { Cloud, HardDrive, Inbox, Mail, Mailbox, Server, type LucideIcon } from "lucide-react";
import type { ReactElement } from "react";
import type { Location } from "../../api/generated";
import { AzureForm, GcsForm, S3Form } from "./BucketForms";
import type { FormProps, Values } from "./fields";
import { FtpForm, usualFtpPort } from "./FtpForm";
import { IMAP_PORTS, ImapForm, imapTlsOf } from "./ImapForm";
import { InboxForm } from "./InboxForm";
import { LocalForm } from "./LocalForm";
import { SftpForm } from "./SftpForm";
import { SMTP_PORTS, SmtpForm } from "./SmtpForm";

type Kind = {
  label: string;
  icon: LucideIcon;
  /** What a new one starts with. */
  blank: Values;
  /** The fields that its form shows errors on. */
  fields: string[];
  Form: (props: FormProps) => ReactElement;
};

const SERVER = ["host", "port", "user", "password", "root", "connections", "direct_write"];
const MAIL = ["host", "port", "tls", "user", "password", "oauth2", "ca_file"];
const BUCKET = ["endpoint", "root", "connections"];

/** A new type of location adds a form, an entry here, its address below and its advice. */
export const KINDS: Record<Location["type"], Kind> = {
  sftp: {
    label: "SFTP server",
    icon: Server,
    blank: { host: "", user: "" },
    fields: [...SERVER, "private_key", "passphrase", "legacy_algorithms"],
    Form: SftpForm,
  },
  ftp: {
    label: "FTP or FTPS server",
    icon: Server,
    blank: { host: "", user: "" },
    fields: [...SERVER, "tls", "ca_file"],
    Form: FtpForm,
  },
  local: {
    label: "Folder on this computer",
    icon: HardDrive,
    blank: { root: "" },
    fields: ["root"],
    Form: LocalForm,
  },
  s3: {
    label: "Amazon S3 or compatible",
    icon: Cloud,
    blank: { bucket: "" },
    fields: [...BUCKET, "bucket", "region", "access_key", "secret_key", "session_token"],
    Form: S3Form,
  },
  gcs: {
    label: "Google Cloud Storage",
    icon: Cloud,
    blank: { bucket: "" },
    fields: [...BUCKET, "bucket", "service_account"],
    Form: GcsForm,
  },
  azure: {
    label: "Azure Blob Storage",
    icon: Cloud,
    blank: { account: "", container: "" },
    fields: [...BUCKET, "account", "container", "access_key", "sas_token"],
    Form: AzureForm,
  },
  inbox: {
    label: "SFTP inbox for partners",
    icon: Inbox,
    blank: { root: "", listen: "2222", users: [{ name: "" }] },
    fields: ["root", "listen", "users"],
    Form: InboxForm,
  },
  imap: {
    label: "Mailbox (IMAP)",
    icon: Mailbox,
    blank: { host: "", user: "" },
    fields: MAIL,
    Form: ImapForm,
  },
  smtp: {
    label: "Mail server (SMTP)",
    icon: Mail,
    blank: { host: "", from: "" },
    fields: [...MAIL, "from"],
    Form: SmtpForm,
  },
};

/** It holds files, sends mail, or has mail to read. */
export type Purpose = "files" | "mail" | "mailbox";

export function purposeOf(type: Location["type"]): Purpose {
  return type === "smtp" ? "mail" : type === "imap" ? "mailbox" : "files";
}

/** Whether a location can do the work of one of the `wanted` type. Only an inbox knows its users. */
export function fits(type: Location["type"], wanted: Location["type"]): boolean {
  return wanted === "inbox" ? type === wanted : purposeOf(type) === purposeOf(wanted);
}

/** Where it is, in a word. */
export function siteOf(location: Location): string {
  switch (location.type) {
    case "local":
    case "inbox":
      return "This computer";
    case "sftp":
    case "ftp":
    case "imap":
    case "smtp":
      return location.host;
    case "s3":
    case "gcs":
      return location.bucket;
    case "azure":
      return `${location.account}/${location.container}`;
  }
}

export function addressOf(location: Location): string {
  switch (location.type) {
    case "local":
      return location.root;
    case "sftp":
    case "ftp": {
      const { user, host, port, root } = location;
      const usual = location.type === "sftp" ? 22 : usualFtpPort(location.tls);
      return `${user}@${host}${(port ?? usual) === usual ? "" : `:${port}`} ${root}`;
    }
    case "inbox":
      return `${location.listen} ${location.root}`;
    case "imap": {
      const { user, host, port } = location;
      return `${host}:${port ?? IMAP_PORTS[imapTlsOf(location)]} as ${user}`;
    }
    case "smtp": {
      const { from, host, port, tls = "explicit" } = location;
      return `${host}:${port ?? SMTP_PORTS[tls]} as ${from}`;
    }
    case "s3":
    case "gcs":
    case "azure": {
      const { endpoint, root } = location;
      return `${siteOf(location)}${endpoint ? ` at ${endpoint}` : ""} ${root}`;
    }
  }
}
