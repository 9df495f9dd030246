import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base } from "vitest";
import { startFtp, type FtpServer } from "./ftp";
import { startSftp, type SftpServer } from "./sftp";
import { startShop, type Shop } from "./shop";
import { startSmtp, type MailServer } from "./smtp";
import { Studio, type Theme } from "./studio";

type Fixtures = {
  theme: Theme;
  /** More variables for the window's process. */
  environment: NodeJS.ProcessEnv;
  folder: string;
  studio: Studio;
  ftp: FtpServer;
  sftp: SftpServer;
  shop: Shop;
  smtp: MailServer;
};

/** Each test gets its own data folder, window and servers, started only if it names them. */
export const test = base.extend<Fixtures>({
  theme: "light",
  environment: {},
  // eslint-disable-next-line no-empty-pattern -- Vitest reads dependencies from this pattern.
  folder: async ({}, use) => {
    const folder = await mkdtemp(join(tmpdir(), "filewright-"));
    await use(folder);
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  },
  studio: async ({ folder, theme, environment, task }, use) => {
    const studio = await Studio.open(folder, theme, environment);
    await use(studio);
    try {
      if (task.result?.state === "fail") {
        console.error(studio.driver.output());
        await studio.screenshot(`failed ${task.name}`);
      }
    } finally {
      await studio.close();
    }
  },
  ftp: async ({ folder }, use) => {
    const ftp = await startFtp(join(folder, "ftp"));
    await use(ftp);
    await ftp.stop();
  },
  sftp: async ({ folder }, use) => {
    const sftp = await startSftp(join(folder, "sftp"));
    await use(sftp);
    await sftp.stop();
  },
  // eslint-disable-next-line no-empty-pattern -- As above.
  shop: async ({}, use) => {
    const shop = await startShop();
    await use(shop);
    await shop.stop();
  },
  // eslint-disable-next-line no-empty-pattern -- As above.
  smtp: async ({}, use) => {
    const smtp = await startSmtp();
    await use(smtp);
    await smtp.stop();
  },
});
