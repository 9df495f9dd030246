import type { ReactElement } from "react";
import type { InboxLocation, Listener } from "../../api/generated";
import { Callout } from "../../components/Callout";
import { CopyButton } from "../../components/CopyButton";
import { ListenerState } from "../../components/ListenerState";
import { Section } from "../../components/Section";
import { Key } from "./Fingerprint";
import styles from "./Fingerprint.module.css";

/** An address that stands for every network of this computer. No partner can connect to it. */
const EVERY_NETWORK = /^(0\.0\.0\.0|\[::\]):/;

type Props = { inbox: InboxLocation; listener: Listener | undefined; hostKey: string | null };

/** What a partner needs to connect to an inbox. The host key is our own, for them to compare. */
export function PartnerSheet({ inbox, listener, hostKey }: Props): ReactElement {
  const port = inbox.listen.split(":").at(-1);
  const isEverywhere = EVERY_NETWORK.test(inbox.listen);
  const address = `sftp://${inbox.listen.replace(EVERY_NETWORK, "THIS-COMPUTER:")}`;
  const users = inbox.users.map(({ name }) => name).join(", ");
  return (
    <>
      <ListenerState listener={listener} />
      <Section title="What to give a partner">
        <dl className={styles.keys}>
          <Key label="Address" value={address} />
          {hostKey !== null && <Key label="Fingerprint" value={hostKey} />}
          <Key label="Users" value={users || "None yet"} />
        </dl>
        {hostKey !== null && (
          <div className={styles.copy}>
            <p className="caption">Their program shows this fingerprint when it first connects.</p>
            <CopyButton
              label="Copy the address and fingerprint"
              text={`Address: ${address}\nFingerprint: ${hostKey}`}
            />
          </div>
        )}
        {listener?.is_loopback && (
          <Callout tone="neutral">
            Only this computer can connect. To let others in, set “Listen on” to{" "}
            <code>0.0.0.0:{port}</code>, and open that port in your firewall.
          </Callout>
        )}
        {isEverywhere && (
          <Callout tone="neutral">
            Replace THIS-COMPUTER with the name or address by which they reach it. Your firewall and
            router must let port {port} through.
          </Callout>
        )}
      </Section>
    </>
  );
}
