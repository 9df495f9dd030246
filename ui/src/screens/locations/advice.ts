import type { Failure, Location, Stage } from "../../api/generated";

const STAGES: Record<Stage, string> = {
  reach: "Reach the server",
  identity: "Check its identity",
  login: "Log in",
  list: "List the folder",
};

const ADVICE: Record<Stage, string> = {
  reach:
    "Check the server’s name and port, and that this computer is online. The server may also need your VPN, or let in only known addresses.",
  identity:
    "Something answered, but no secure connection could be agreed. Check that this is the port for SFTP, not for FTP or a website.",
  login:
    "Check the user name and the password or key. If they are right, ask the server’s owner whether the account is active.",
  list: "Check that the folder exists and may be read. If it is on a share or a drive, check that it is connected.",
};

/** The stages that a test of this type of location goes through, each with its label. */
export function stagesOf(type: Location["type"]): [Stage, string][] {
  const all = Object.entries(STAGES) as [Stage, string][];
  return type === "local" ? all.filter(([stage]) => stage === "list") : all;
}

/** What to do about the stage that failed. */
export function adviceFor(stage: Stage, { code }: Failure): string {
  // Logging in ends with opening the folder, which can fail with the right credentials.
  return stage === "login" && code !== "login"
    ? "Check that the folder exists, and that this account may use SFTP."
    : ADVICE[stage];
}
