import { absolute } from "./record-lines.js";

/** A zone file and the serial in its SOA record. */
export interface ZoneFile {
  readonly text: string;
  readonly serial: number;
}

const serialModulus = 2 ** 32;
/** A zone needs a name server, with an address if it is inside the zone. */
const placeholderServer = "zone-server";

/** The text of a zone. It has no `$ORIGIN`: names are relative to the zone that it is loaded as. */
export function zoneText(lines: string, serial: number, nameServer: string | undefined): string {
  const server = nameServer === undefined ? placeholderServer : absolute(nameServer);
  return [
    "; Written by record-operator from this namespace's Records. Edits are undone.",
    "$TTL 300",
    `@ IN SOA ${server} hostmaster ${serial} 3600 600 604800 300`,
    `@ IN NS ${server}`,
    ...(nameServer === undefined ? [`${server} IN AAAA ::1`] : []),
    lines,
  ].join("\n");
}

/** A stored text as a zone file, if it has a serial where this operator writes one. */
export function readZoneFile(text: string | undefined): ZoneFile | undefined {
  const serial = Number(/^@ IN SOA \S+ \S+ (\d{1,10}) /m.exec(text ?? "")?.[1]);
  return text !== undefined && serial < serialModulus ? { text, serial } : undefined;
}

/**
 * The file to publish. It keeps the newest earlier serial if the content is the same, and otherwise
 * gets a later one: the time in seconds, which stays ahead even when all earlier files are lost.
 */
export function nextZoneFile(
  render: (serial: number) => string,
  earlier: readonly (ZoneFile | undefined)[],
  now: number = Date.now(),
): ZoneFile {
  const files = earlier.filter((file) => file !== undefined);
  const newest = files.reduce((best, { serial }) => later(best, serial), files[0]?.serial ?? 0);
  const text = render(newest);
  if (files.some((file) => file.text === text)) return { text, serial: newest };
  const clock = Math.floor(now / 1000) % serialModulus;
  const serial = files.length === 0 ? clock : later((newest + 1) % serialModulus, clock);
  return { text: render(serial), serial };
}

/** Serials wrap around, so the later of two is the one that is less than half a turn ahead. */
function later(left: number, right: number): number {
  return (right - left + serialModulus) % serialModulus < serialModulus / 2 ? right : left;
}
