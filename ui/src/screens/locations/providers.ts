/** What the large mail providers ask of an OAuth2 login. */

export type Protocol = "imap" | "smtp";

export type Provider = {
  hosts: Record<Protocol, string>;
  token_url: string;
  scopes: Record<Protocol, string>;
  /** The scope of an app that logs in as itself, where that differs. */
  appScope?: string;
};

/** Stands in a token URL for the part that only the user knows. */
export const TENANT = "TENANT-ID";

export const PROVIDERS: Record<string, Provider> = {
  Gmail: {
    hosts: { imap: "imap.gmail.com", smtp: "smtp.gmail.com" },
    token_url: "https://oauth2.googleapis.com/token",
    scopes: { imap: "https://mail.google.com/", smtp: "https://mail.google.com/" },
  },
  "Microsoft 365": {
    hosts: { imap: "outlook.office365.com", smtp: "smtp.office365.com" },
    token_url: `https://login.microsoftonline.com/${TENANT}/oauth2/v2.0/token`,
    scopes: {
      imap: "offline_access https://outlook.office.com/IMAP.AccessAsUser.All",
      smtp: "offline_access https://outlook.office.com/SMTP.Send",
    },
    appScope: "https://outlook.office365.com/.default",
  },
};

export function scopeOf(provider: Provider, protocol: Protocol, asApp: boolean): string {
  return (asApp ? provider.appScope : undefined) ?? provider.scopes[protocol];
}

/** The scope after a change of who logs in. One that the user wrote stays. */
export function rescoped(scope: unknown, protocol: Protocol, asApp: boolean): unknown {
  const own = Object.values(PROVIDERS).find((each) => scopeOf(each, protocol, !asApp) === scope);
  return own ? scopeOf(own, protocol, asApp) : scope;
}
