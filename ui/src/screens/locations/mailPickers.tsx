import type { ReactElement } from "react";
import { NamePicker, type AdderProps, type PickerProps } from "../../components/NamePicker";
import { LocationDialog } from "./LocationDialog";
import { useLocations } from "./useLocations";

function MailServerDialog(props: AdderProps): ReactElement {
  return <LocationDialog {...props} purpose="mail" />;
}

export function MailServerPicker(props: PickerProps): ReactElement {
  const servers = useLocations("mail").data;
  return <NamePicker {...props} noun="mail server" choices={servers} Adder={MailServerDialog} />;
}

function MailboxDialog(props: AdderProps): ReactElement {
  return <LocationDialog {...props} purpose="mailbox" />;
}

export function MailboxPicker(props: PickerProps): ReactElement {
  const mailboxes = useLocations("mailbox").data;
  return <NamePicker {...props} noun="mailbox" choices={mailboxes} Adder={MailboxDialog} />;
}
