import { mkdir, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { freePort, LOOPBACK, run, startService } from "./process";

const VSFTPD = resolve(import.meta.dirname, "../../../target/servers/debian/usr/sbin/vsftpd");

/** In bytes a second. It is slow, so that a small file makes a long transfer. */
export const FTP_RATE = 200_000;

export type FtpServer = {
  /** The fields of a location that reaches this server. */
  location: Record<string, string | number>;
  /** The folder on this computer that it serves as `/in`. */
  inbox: string;
  stop: () => Promise<void>;
};

/**
 * vsftpd on loopback, with explicit TLS and a certificate of its own making. It is read-only and
 * slow, unless `more` of its settings say otherwise.
 */
export async function startFtp(
  folder: string,
  more: Record<string, string | number> = {},
): Promise<FtpServer> {
  const root = join(folder, "files");
  const inbox = join(root, "in");
  await mkdir(inbox, { recursive: true });
  const [certificate, key] = [join(folder, "certificate.pem"), join(folder, "key.pem")];
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=vsftpd";
  await run("openssl", [...request.split(" "), "-keyout", key, "-out", certificate]);

  const port = await freePort();
  const settings = Object.entries({
    listen: "YES",
    listen_address: LOOPBACK,
    listen_port: port,
    run_as_launching_user: "YES",
    seccomp_sandbox: "NO",
    isolate: "NO",
    isolate_network: "NO",
    anonymous_enable: "YES",
    ftp_username: "nobody",
    anon_root: root,
    anon_max_rate: FTP_RATE,
    ssl_enable: "YES",
    allow_anon_ssl: "YES",
    ssl_ciphers: "HIGH",
    rsa_cert_file: certificate,
    rsa_private_key_file: key,
    ...more,
  }).map(([name, value]) => `${name}=${value}\n`);
  const config = join(folder, "config");
  await writeFile(config, settings.join(""));
  const { stop } = await startService(VSFTPD, [config], port);

  const login = { user: "anonymous", password: "guest", ca_file: certificate };
  return { location: { type: "ftp", host: LOOPBACK, port, root, ...login }, inbox, stop };
}
