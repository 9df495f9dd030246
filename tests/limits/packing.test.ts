import { gzipSync } from "node:zlib";
import { run } from "../window/support/process";
import { list, xs } from "./support/inputs";
import { limit, upTo, type Attempt } from "./support/limit";
import { MB, type Content } from "./support/sandbox";
import { zipOf } from "./support/zip";

function unpacking(name: string, content: (size: number) => Content): Attempt {
  return async (box, size) => {
    await box.put(name, content(size));
    return box.run([{ type: "unzip", source: `disk:/${name}`, to: "disk:/out/" }]);
  };
}

const RATIO = /1 GB and 200 times/;
const MEMBER = gzipSync(Buffer.alloc(MB));

limit(
  "entries",
  { past: 100_001 },
  /100000 entries/,
  unpacking("a.zip", (n) => zipOf(list(n, (index) => [String(index), []]))),
);
limit(
  "megabytes of a zip",
  { past: 1025 },
  RATIO,
  unpacking("a.zip", (n) => zipOf([["a", [[xs(MB), n]]]])),
);
limit(
  "megabytes of a gzip",
  { past: 1025 },
  RATIO,
  unpacking("a.gz", (n) => list(n, () => MEMBER)),
);

const GENERATE = ["key", "generate", "own", "--owner", "Trial <a@example.com>", "--curve25519"];

limit("bytes of a PGP key", upTo(4 * MB), /4 MB/, async (box, bytes) => {
  await box.must(GENERATE);
  const key = await box.must(["key", "export", "own"]);
  return box.cli(["key", "import", "other", await box.put("key.asc", key.padEnd(bytes, "\n"))]);
});

limit("bytes of a clear-signed message", { past: 16 * MB + 1 }, /16 MB/, async (box, bytes) => {
  await box.must(GENERATE);
  await box.put(
    "a.asc",
    "-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\n".padEnd(bytes, "x\n"),
  );
  const keys = { key: "own", verify_with: "own" };
  return box.run([{ type: "pgp_decrypt", source: "disk:/a.asc", to: "disk:/out/", ...keys }]);
});

limit("megabytes of a PGP message", { past: 1025 }, /1 GB and 2000 times/, async (box, size) => {
  await box.must(GENERATE);
  const key = await box.put("key.asc", await box.must(["key", "export", "own"]));
  const plain = await box.putSparse("a", size * MB);
  const options = [
    "--homedir",
    box.folder,
    "--batch",
    "--no-autostart",
    "--compress-algo",
    "bzip2",
  ];
  await run("gpg", [...options, "--recipient-file", key, "--encrypt", plain]);
  return box.run([{ type: "pgp_decrypt", source: "disk:/a.gpg", to: "disk:/out/", key: "own" }]);
});
