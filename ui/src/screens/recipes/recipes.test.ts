import { expect, test } from "vitest";
import type { Automation, Location, LocationSummary } from "../../api/generated";
import { questionsOf, withAnswers } from "./questions";
import { suggestLocations } from "./roles";

const LOCAL: Location = { type: "local", root: "/srv" };
const SFTP: Location = { type: "sftp", host: "host", port: 22, user: "user", root: "." };
const SMTP: Location = { type: "smtp", host: "host", from: "me@example.com" };

function own(locations: Record<string, Location>): LocationSummary[] {
  return Object.entries(locations).map(([name, location]) => ({ name, location, used_by: [] }));
}

test("a location is suggested by its name, then its type, and for one role only", () => {
  const needed = { partner: SFTP, disk: LOCAL, mail: SMTP };
  expect(suggestLocations(needed, own({ example: LOCAL, home: LOCAL }))).toEqual({ disk: "home" });
  expect(suggestLocations(needed, own({ other: SFTP, partner: SFTP, post: SMTP }))).toEqual({
    partner: "partner",
    disk: "other",
    mail: "post",
  });
});

test("no example is left in the draft, answered or not", () => {
  const automation: Automation = {
    name: "Forward",
    trigger: { type: "email", mailbox: "own", senders: ["@example.com"] },
    steps: [{ type: "webhook", url: "https://example.com", authorization: { secret: "shop" } }],
  };
  expect(questionsOf(automation).map(({ kind }) => kind)).toEqual(["addresses", "text", "secret"]);
  const answers = { ".trigger.senders": "@acme.test, bo@shop.test" };
  expect(withAnswers(automation, answers)).toStrictEqual({
    name: "Forward",
    trigger: { type: "email", mailbox: "own", senders: ["@acme.test", "bo@shop.test"] },
    steps: [{ type: "webhook", url: "" }],
  });
});
