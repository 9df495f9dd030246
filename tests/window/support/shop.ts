import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { listen, LOOPBACK } from "./process";

type Order = { id: string; sku: string };

export const UNKNOWN_SKU = "GONE";
export const REFUSAL = '<b id="from-the-shop">Unknown SKU</b>';

export type Shop = {
  url: string;
  accepted: Order[];
  /** Keeps every answer back until the result is called. */
  hold: () => () => void;
  stop: () => Promise<void>;
};

/** Receives webhooks. It refuses an order for `UNKNOWN_SKU` with a 422 and a body of HTML. */
export async function startShop(): Promise<Shop> {
  const accepted: Order[] = [];
  let released = Promise.resolve();
  const server = createServer((request, response) => {
    void Promise.all([json(request), released]).then(([body]) => {
      const order = body as Order;
      if (order.sku === UNKNOWN_SKU) {
        response.writeHead(422, { "content-type": "text/html" }).end(REFUSAL);
      } else {
        accepted.push(order);
        response.writeHead(200, { "content-type": "application/json" }).end('{"ok":true}');
      }
    });
  });
  const port = await listen(server);
  return {
    url: `http://${LOOPBACK}:${port}/orders`,
    accepted,
    hold: () => {
      let release: () => void;
      released = new Promise((resolve) => (release = resolve));
      return () => release();
    },
    stop: async () => {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
