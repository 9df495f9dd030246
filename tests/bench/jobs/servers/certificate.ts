import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { LOOPBACK, run } from "../../../window/support/process";

/** Makes a server's certificate for loopback, and returns the paths of it and its key. */
export async function certify(folder: string): Promise<{ certificate: string; key: string }> {
  await mkdir(folder, { recursive: true });
  const [certificate, key] = [join(folder, "certificate.pem"), join(folder, "key.pem")];
  const request =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=bench " +
    `-addext subjectAltName=IP:${LOOPBACK} -addext basicConstraints=CA:FALSE`;
  await run("openssl", [...request.split(" "), "-keyout", key, "-out", certificate]);
  return { certificate, key };
}
