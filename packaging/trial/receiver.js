// Prints its port on the loopback address, and adds the body of each request to the named file as a line.
import { appendFileSync } from "node:fs";
import { createServer } from "node:http";
import { argv, stdout } from "node:process";
import { text } from "node:stream/consumers";

const server = createServer(async (request, response) => {
  appendFileSync(String(argv[2]), `${await text(request)}\n`);
  response.end();
});
server.listen(0, "127.0.0.1", () => {
  stdout.write(`${/** @type {import("node:net").AddressInfo} */ (server.address()).port}\n`);
});
