/** Folders, buckets, scans and dry runs. */

import { expect } from "vitest";
import { INBOX } from "../window/support/inbox";
import { LOOPBACK } from "../window/support/process";
import { withFtp } from "./support/ftp";
import { column, list, xs } from "./support/inputs";
import { limit, test, upTo, type Attempt } from "./support/limit";
import { GB, KB, MB, NAME } from "./support/sandbox";
import { withHttp, withSilence } from "./support/servers";

const FIND = { type: "find", root: "disk:/in", settle: "0s" };

limit("levels of a folder", upTo(256), /256 levels/, async (box, levels) => {
  await box.put(`in/${"a/".repeat(levels - 1)}a.csv`, "");
  return box.run([FIND]);
});

/** A listing stands in for files, of which a disk is slow to make millions. */
function finding(name: (index: number) => string, match: string): Attempt {
  return (box, count) => {
    function* listing(): Generator<string> {
      for (let first = 0; first < count; first += 1000) {
        const names = list(Math.min(1000, count - first), (index) => name(first + index));
        yield names.map((one) => `type=file;size=1;modify=20200101000000; ${one}\r\n`).join("");
      }
    }
    return withFtp(listing, (far) => box.run([{ ...FIND, root: "far:/", match }], { far }));
  };
}

limit("files found", { past: 1_000_001 }, /over 1000000 files/, finding(String, "*"));
limit("entries of a folder", { past: 5_000_001 }, /5000000 entries/, finding(String, "none"));
limit(
  "kilobytes of an FTP listing",
  { past: 512 * KB + 1 },
  /512 MB/,
  finding((index) => String(index).padEnd(KB - 42, "x"), "none"),
);

limit("bytes of a bucket's file after an append", { past: 16 * MB + 1 }, /16 MB/, (box, bytes) =>
  withHttp(
    (request, response) => {
      const known = {
        "content-length": bytes - 1,
        "last-modified": new Date(0).toUTCString(),
        etag: '"1"',
      };
      expect(request.method).toBeOneOf(["HEAD", "GET"]);
      response.writeHead(200, known).end(xs(bytes - 1));
    },
    (endpoint) => {
      const far = {
        type: "s3",
        endpoint,
        bucket: "trial",
        access_key: "made-up",
        secret_key: "made-up-too",
      };
      return box.run([{ type: "write", path: "far:/a.txt", append: true, content: "x" }], { far });
    },
  ),
);

limit("bytes to scan", { past: 2 * GB }, /2 GB/, (box, bytes) =>
  withSilence(async (port) => {
    await box.putSparse("in/a.bin", bytes);
    const steps = [{ type: "copy", to: "disk:/out/" }];
    await box.save({ trigger: { ...INBOX, scan: { clamd: `${LOOPBACK}:${port}` } }, steps });
    return box.cli(["poll", NAME]);
  }),
);

test.for([
  ["the trigger's file", 16],
  ["a step's file", 4],
] as const)("a dry run reads of %s only the first %i MB", async ([whose, megabytes], { box }) => {
  await box.put("in/a.csv", `${column((megabytes + 1) * KB, xs(KB - 1))}"never closed`);
  const reading =
    whose === "a step's file"
      ? { trigger: INBOX, steps: [{ type: "read" }] }
      : { trigger: { ...INBOX, read: {} }, steps: [{ type: "notify" }] };
  await box.save(reading);
  const run = ["run", NAME, "--file", "disk:/in/a.csv"];
  expect((await box.cli([...run, "--dry-run"])).status).toBe(0);
  expect((await box.cli(run)).status).toBe(1);
});
