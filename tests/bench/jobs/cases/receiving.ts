import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { INBOX } from "../../../window/support/inbox";
import { freePort, LOOPBACK } from "../../../window/support/process";
import { makeKey, startSftp } from "../../../window/support/sftp";
import type { Bench } from "../bench";
import { flow, JOB, type Case, type Job } from "../case";
import { serve } from "../engine";
import { fileName, writeFiles, writeNoise } from "../inputs/files";
import { FILE_NAME, receive, receivedEach, type Receiver } from "../servers/receiver";

/** A way for the files of `in` to reach an automation that posts an envelope for each. */
type Way = (bench: Bench, receiver: Receiver, files: number) => Promise<Omit<Job, "verify">>;

const bySend: Way = (bench, receiver, files) =>
  Promise.resolve({
    workspace: flow({ type: "upload" }, [receiver.step]),
    time: [
      "send",
      JOB,
      "--json",
      ...Array.from({ length: files }, (_, index) => bench.path(`in/${fileName(index)}`)),
    ],
  });

/** `request` gives the lines of a curl config for one file. All go over one connection. */
function byHttp(trigger: object, request: (url: string, name: string) => string[]): Way {
  return async (bench, receiver, files) => {
    await bench.apply(flow({ ...trigger, slug: "job" }, [receiver.step]));
    const token = (await bench.cli("token", JOB)).trim();
    const port = await freePort();
    const engine = await serve(bench, "--listen", String(port));
    const configure = (file: string, url: string): Promise<void> => {
      const each = Array.from({ length: files }, (_, index) =>
        [...request(url, fileName(index)), `oauth2-bearer = ${token}`, "fail"].join("\n"),
      );
      return writeFile(bench.path(file), each.join("\nnext\n"));
    };
    await configure("requests", `http://${LOOPBACK}:${port}/triggers/job`);
    await configure("floor", receiver.url);
    return {
      time: () =>
        engine.during(() =>
          bench.shell("curl -s --fail-early -K requests").then(() => receiver.until(files)),
        ),
      floor: { name: "curl", script: "curl -s -K floor" },
    };
  };
}

const byUpload = byHttp({ type: "upload" }, (url, name) => [
  `url = "${url}/files?name=${name}"`,
  `upload-file = in/${name}`,
]);
const byAnnouncement = byHttp({ type: "api", folder: "disk:/in" }, (url, name) => [
  `url = ${url}`,
  `data = {"path":"/in/${name}"}`,
]);

function put(key: string, login: string, port: number, folder: string): string {
  const options =
    "-F none -oStrictHostKeyChecking=no -oUserKnownHostsFile=/dev/null -oIdentitiesOnly=yes";
  return `echo 'put in/* ${folder}' | sftp -q -b - ${options} -i ${key} -P ${port} ${login}@${LOOPBACK}`;
}

const byInbox: Way = async (bench, receiver, files) => {
  const openssh = await bench.own(startSftp(join(bench.folder, "sftp")));
  const [root, port, key] = [
    join(bench.folder, "inbox"),
    await freePort(),
    await makeKey(join(bench.folder, "key")),
  ];
  await mkdir(root);
  const users = [{ name: "acme", public_key: (await readFile(`${key}.pub`, "utf8")).trim() }];
  const inbox = { type: "inbox", root, listen: `${LOOPBACK}:${port}`, users };
  await bench.apply(
    flow({ ...INBOX, folder: "inbox:/", recursive: true }, [receiver.step], { inbox }),
  );
  const engine = await serve(bench);
  const { user, port: floorPort, root: floorRoot } = openssh.location;
  return {
    time: () =>
      engine.during(() =>
        bench.shell(put(key, "acme", port, "/")).then(() => receiver.until(files)),
      ),
    floor: {
      name: "OpenSSH",
      script: put(
        join(bench.folder, "sftp/user_key"),
        String(user),
        Number(floorPort),
        String(floorRoot),
      ),
    },
  };
};

function manyFiles(name: string, way: Way): Case {
  return {
    name: `trigger ${name}`,
    unit: "files",
    sizes: [2, 300],
    jobs: async (bench, count) => {
      writeFiles(bench.path("in"), count);
      const receiver = await receive(bench);
      return [
        {
          ...(await way(bench, receiver, count)),
          verify: receivedEach(receiver, count, FILE_NAME),
        },
      ];
    },
  };
}

function largeFile(name: string, way: Way): Case {
  return {
    name: `trigger ${name}, a large file`,
    unit: "MB",
    sizes: [1, 64],
    jobs: async (bench, megabytes) => {
      writeNoise(bench.path(`in/${fileName(0)}`), megabytes);
      const receiver = await receive(bench);
      const size = new RegExp(`"Size":${megabytes * 2 ** 20}\\b`);
      return [{ ...(await way(bench, receiver, 1)), verify: receivedEach(receiver, 1, size) }];
    },
  };
}

export const RECEIVING: Case[] = [
  manyFiles("upload, by send", bySend),
  largeFile("upload, by send", bySend),
  manyFiles("upload, by HTTP", byUpload),
  largeFile("upload, by HTTP", byUpload),
  manyFiles("api", byAnnouncement),
  manyFiles("file, in an inbox", byInbox),
  largeFile("file, in an inbox", byInbox),
];
