import { formatComplete } from "../../lib/time";

export const VIEWER_ZONE = new Intl.DateTimeFormat().resolvedOptions().timeZone;

const day = new Intl.DateTimeFormat(undefined, {
  weekday: "short",
  day: "numeric",
  month: "short",
  year: "numeric",
});

export function formatRunDay(instant: number): string {
  return day.format(instant);
}

/** On the 24-hour clock, as the sentence and the grids are. */
export function formatRunTime(instant: number): string {
  const timeStyle = instant % 60_000 === 0 ? "short" : "medium";
  return new Date(instant).toLocaleTimeString(undefined, { timeStyle, hourCycle: "h23" });
}

export function formatInZone(instant: number, timeZone: string): string {
  const style = { dateStyle: "full", timeStyle: "long", hourCycle: "h23", timeZone } as const;
  try {
    return `${new Date(instant).toLocaleString(undefined, style)} (${zoneLabel(timeZone)})`;
  } catch {
    // The engine's list of zones can be newer than the web view's.
    return formatComplete(instant);
  }
}

export function zoneLabel(zone: string): string {
  return zone.replaceAll("_", " ");
}

/** The zones with a word that starts as each of `search` does, whatever its accents. */
export function findZones(zones: string[], search: string): string[] {
  const words = search
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .split(/[\s/_-]+/);
  return zones.filter((zone) => {
    const name = zone.toLowerCase().replaceAll(/[/_-]/g, " ");
    return words.every((word) => ` ${name}`.includes(` ${word}`));
  });
}
