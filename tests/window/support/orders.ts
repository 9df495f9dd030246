import type { SftpServer } from "./sftp";
import { UNKNOWN_SKU, type Shop } from "./shop";

export const IMPORT_ORDERS = "Import orders";

export const GOOD_ORDERS = "id,sku\n001,TEA\n002,JAM\n003,OAT\n";
export const ONE_BAD_ORDER = `id,sku\n004,TEA\n005,${UNKNOWN_SKU}\n006,OAT\n`;

/** A workspace that posts each line of a partner's CSV files to the shop, then archives them. */
export function importOrders(sftp: SftpServer, shop: Shop): object {
  return {
    version: 1,
    locations: { partner: sftp.location },
    automations: [
      {
        name: IMPORT_ORDERS,
        trigger: {
          type: "file",
          folder: "partner:/in",
          extensions: ["csv"],
          poll: "300ms",
          settle: "0s",
          read: { mode: "per_line" },
          archive: { to: "/archive/" },
        },
        steps: [{ type: "webhook", url: shop.url, local_network: true, body: "data" }],
      },
    ],
  };
}
