import type { ReactElement } from "react";
import { MailServerPicker } from "../../locations/mailPickers";
import { Hint, Picked, Rare, Secret, Template, Text, Toggle } from "../forms/fields";
import { source } from "../forms/fileSteps";
import type { Entries } from "../forms/stepEntry";
import { localNetwork, message, retries } from "./fields";
import { WebhookForm } from "./WebhookForm";

const DELIVERY = ["retries", "source", "local_network", "api"];

/** The form of a service that takes messages at a secret URL. */
function channelForm(where: string): ReactElement {
  return (
    <>
      <Secret name="url" label="Webhook URL" hint={`${where} Add it as a secret with +.`} required />
      {message}
      <Rare title="Delivery" names={DELIVERY}>
        {retries}
        {source}
        {localNetwork}
      </Rare>
    </>
  );
}

export const SEND_STEPS: Entries<"webhook" | "email" | "slack" | "teams" | "telegram" | "notify"> = {
  webhook: {
    group: "Send",
    about: "Call an HTTP API, or upload to one",
    blank: { url: "" },
    sends: true,
    form: <WebhookForm />,
  },
  email: {
    group: "Send",
    about: "Send a mail, with the file or without",
    blank: { via: "", to: "" },
    sends: true,
    form: (
      <>
        <Picked name="via" label="Mail server" Picker={MailServerPicker} required />
        <Template name="to" label="To" placeholder="ann@example.com, bo@example.com" required />
        <Template name="subject" label="Subject" placeholder="What has happened" />
        {message}
        <Toggle name="attach" label="Attach the file" />
        <Rare title="Delivery" names={DELIVERY}>
          {retries}
          {source}
        </Rare>
      </>
    ),
  },
  slack: {
    group: "Send",
    about: "Post a message to a Slack channel",
    blank: { url: "" },
    sends: true,
    form: channelForm("Slack gives one under Incoming Webhooks."),
  },
  teams: {
    group: "Send",
    about: "Post a card to Microsoft Teams",
    blank: { url: "" },
    sends: true,
    form: channelForm("Teams gives one under a channel’s Workflows."),
  },
  telegram: {
    group: "Send",
    about: "Send a message as a Telegram bot",
    blank: { token: "", chat: "" },
    sends: true,
    form: (
      <>
        <Secret
          name="token"
          label="Bot token"
          hint="BotFather gives one. Add it as a secret with +."
          required
        />
        <Template name="chat" label="Chat" placeholder="Its number, or @channel" required />
        {message}
        <Rare title="Delivery" names={DELIVERY}>
          {retries}
          {source}
          <Text name="api" label="Bot API server" placeholder="Telegram’s own" code />
          <Hint>Only if you run one of your own: its URL.</Hint>
          {localNetwork}
        </Rare>
      </>
    ),
  },
  notify: { group: "Send", about: "Show a desktop notification", blank: {}, form: message },
};
