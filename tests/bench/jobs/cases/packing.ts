import { join } from "node:path";
import type { Case } from "../case";
import { writeFiles, writeProse } from "../inputs/files";
import { prints, same } from "../verify";
import { step } from "./file-steps";

const SOURCE = "disk:/in/file";

export const PACKING: Case[] = [
  {
    name: "packing a large file",
    unit: "MB",
    sizes: [1, 16],
    jobs: (bench, megabytes) => {
      writeProse(bench.path("in/file"), megabytes);
      return [
        step(
          "zip",
          { type: "zip", source: SOURCE, to: "/a.zip" },
          prints(bench, "unzip -p a.zip | cmp - in/file", ""),
          {
            name: "zip",
            script: "zip -q floor.zip in/file",
          },
        ),
        step(
          "unzip",
          { type: "unzip", source: "disk:/a.zip", to: "/out/" },
          same(bench, "in", "out"),
          {
            name: "unzip",
            script: "unzip -q a.zip -d floor",
          },
        ),
        step(
          "gzip",
          { type: "zip", source: SOURCE, to: "/a.gz" },
          prints(bench, "zcat a.gz | cmp - in/file", ""),
          {
            name: "gzip",
            script: "gzip <in/file >floor.gz",
          },
        ),
        step("gunzip", { type: "unzip", source: "disk:/a.gz" }, same(bench, "in/file", "a"), {
          name: "gzip",
          script: "zcat a.gz >floor/a",
        }),
      ];
    },
  },
  {
    name: "packing a folder",
    unit: "files",
    sizes: [2, 1000],
    jobs: (bench, count) => {
      writeFiles(bench.path("in"), count);
      return [
        step(
          "zip",
          { type: "zip", source: "disk:/in", to: "/a.zip" },
          prints(bench, "unzip -q a.zip -d check; diff -rq in check/in", ""),
          {
            name: "zip",
            script: "zip -qr floor.zip in",
          },
        ),
        step(
          "unzip",
          { type: "unzip", source: "disk:/a.zip", to: "/out/" },
          same(bench, "in", "out/in"),
          {
            name: "unzip",
            script: "unzip -q a.zip -d floor; sync -f floor",
          },
        ),
      ];
    },
  },
  {
    name: "pgp",
    unit: "MB",
    sizes: [1, 32],
    jobs: async (bench, megabytes) => {
      writeProse(bench.path("in/file"), megabytes);
      const home = join(bench.folder, "gpg");
      const gpg = `gpg --homedir ${home} -q --batch --yes --pinentry-mode loopback --passphrase= --trust-model always`;
      await bench.own(
        Promise.resolve({ stop: () => bench.shell(`gpgconf --homedir ${home} --kill all`) }),
      );
      await bench.shell(`mkdir -m 700 ${home}; echo s2k-count 65536 >${home}/gpg-agent.conf
        ${gpg} --quick-generate-key bench default default never; ${gpg} -a --export-secret-keys >key.asc`);
      await bench.cli("key", "import", "own", "key.asc");
      const kinds = [
        { label: "armored", fields: {}, flags: "-a -z0" },
        { label: "binary", fields: { armor: false }, flags: "-z0" },
        {
          label: "signed and compressed",
          fields: { armor: false, compress: true, sign_with: "own" },
          flags: "-s",
        },
      ];
      return kinds.flatMap(({ label, fields, flags }) => {
        const common = { key: "own", if_exists: "overwrite" };
        return [
          step(
            `pgp_encrypt, ${label}`,
            { type: "pgp_encrypt", source: SOURCE, to: "/own.pgp", ...common, ...fields },
            prints(bench, `${gpg} -d own.pgp | cmp - in/file`, ""),
            { name: "gpg", script: `${gpg} ${flags} -r bench -o gpg.pgp -e in/file` },
          ),
          step(
            `pgp_decrypt, ${label}`,
            { type: "pgp_decrypt", source: "disk:/gpg.pgp", to: "/plain", ...common },
            prints(bench, "cmp plain in/file; rm plain", ""),
            { name: "gpg", script: `${gpg} -o floor -d gpg.pgp` },
          ),
        ];
      });
    },
  },
];
