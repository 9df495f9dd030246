import { LOOPBACK } from "../../window/support/process";

export function webhook(url: string, more: object = {}): object {
  return { type: "webhook", url, method: "GET", local_network: true, retries: 0, ...more };
}

export function mail(more: object = {}): object {
  return { type: "email", via: "mail", to: "a@example.com", retries: 0, ...more };
}

/** The location that `mail` sends through. */
export function mailServer(port: number): object {
  return { mail: { type: "smtp", host: LOOPBACK, port, tls: "none", from: "b@example.com" } };
}
