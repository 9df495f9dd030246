import type { Failure, ImapLocation, Location, SmtpLocation, Stage, Trial } from "../../api/generated";

/** A stage of a test, and what to do when it fails. */
export type Checkpoint = { stage: Stage; label: string; advice: string };

const REACH: Checkpoint = {
  stage: "reach",
  label: "Reach the server",
  advice:
    "Check the server’s name and port, and that this computer is online. The server may also need your VPN, or let in only known addresses.",
};

const HOST_KEY: Checkpoint = {
  stage: "identity",
  label: "Check its identity",
  advice:
    "Something answered, but no secure connection could be agreed. Check that this is the port for SFTP, not for FTP or a website. An old server may need “Allow old algorithms”, under Advanced.",
};

const CERTIFICATE: Checkpoint = {
  stage: "identity",
  label: "Check its certificate",
  advice:
    "No password was sent. Ask the server’s owner which encryption and port it uses. If its certificate is of their own making, ask for that too, and give it as “Certificate file”, under Advanced.",
};

function logIn(what: string): Checkpoint {
  const advice = `Check ${what}. If that is all right, ask the owner whether the account is active.`;
  return { stage: "login", label: "Log in", advice };
}

function list(more: string): Checkpoint {
  const advice = `Check that the folder exists and may be read. ${more}`.trim();
  return { stage: "list", label: "List the folder", advice };
}

function mailServer({ tls, oauth2 }: ImapLocation | SmtpLocation): Checkpoint[] {
  const credentials = oauth2
    ? "the user name, the token URL, the client and the scope, and that neither the client secret nor the refresh token has expired"
    : "the user name and the password. Many providers need an app password, and Microsoft 365 needs OAuth2";
  return [REACH, ...(tls === "none" ? [] : [CERTIFICATE]), logIn(credentials)];
}

const OPEN_MAILBOX: Checkpoint = {
  stage: "list",
  label: "Open the mailbox",
  advice: "Ask the provider whether this account has a mailbox, and may read it over IMAP.",
};

function bucket(noun: string, address: string, credentials: string): Checkpoint[] {
  return [
    {
      stage: "reach",
      label: "Reach the service",
      advice: `Check ${address}, and that this computer is online.`,
    },
    {
      stage: "login",
      label: "Log in",
      advice: `Check ${credentials}, and that this computer’s clock is right.`,
    },
    {
      stage: "list",
      label: `List the ${noun}`,
      advice: `Check the ${noun}’s name and the folder, and that these credentials may list what is there.`,
    },
  ];
}

/** The stages that a test of this location goes through. */
export function checkpointsOf(location: Location): Checkpoint[] {
  switch (location.type) {
    case "local":
    case "inbox":
      return [list("If it is on a share or a drive, check that it is connected.")];
    case "sftp": {
      const hasOwn = Boolean(location.password ?? location.private_key);
      const what = hasOwn ? "the password or key" : "that the SSH agent runs and holds the key";
      return [REACH, HOST_KEY, logIn(`the user name and ${what}`), list("")];
    }
    case "ftp":
      return [
        REACH,
        ...(location.tls === "none" ? [] : [CERTIFICATE]),
        logIn("the user name and the password"),
        list("A firewall must also let through the server’s ports for passive FTP."),
      ];
    case "imap":
      return [...mailServer(location), OPEN_MAILBOX];
    case "smtp":
      return mailServer(location);
    case "s3":
      return bucket("bucket", "the region and the service URL", "both keys");
    case "gcs":
      return bucket("bucket", "the service URL, if there is one", "the service account key");
    case "azure":
      return bucket(
        "container",
        "the storage account’s name",
        location.sas_token ? "that the SAS token is whole and has not expired" : "the account key",
      );
  }
}

/** What to do about the stage that failed. */
export function adviceFor({ type }: Location, failed: Checkpoint, { code }: Failure): string {
  // Logging in to SFTP ends with opening the folder, which can fail with the right credentials.
  return type === "sftp" && failed.stage === "login" && code !== "login"
    ? "Check that the folder exists, and that this account may use SFTP."
    : failed.advice;
}

/** The SSH key that waits to be trusted. A refused certificate has the same code, and no key. */
export function keyToConfirm(trial: Trial | undefined): string | null {
  return trial?.error?.code === "host_key" ? trial.host_key : null;
}

/** The core names fields as YAML does. */
const LABELS: Record<string, string> = {
  "`tls: none`": "the encryption “None”",
  "`tls`": "“Encryption”",
  "`port`": "“Port”",
  "`ca_file`": "“Certificate file”",
  "`legacy_algorithms`": "“Allow old algorithms”",
  "`password` or `oauth2`": "a password, or log in with OAuth2",
  "`public_key` or `password`": "a public key or a password",
  "`refresh_token`": "a refresh token",
  "`private_key`": "private key",
  "`password`": "password",
  "`passphrase`": "passphrase",
  "`service_account`": "service account key",
  "`region`": "region",
  "an `access_key` or a `sas_token`, and not both": "an account key or a SAS token",
};

export function withLabels(message: string): string {
  return Object.entries(LABELS).reduce((text, [yaml, form]) => text.replace(yaml, form), message);
}
