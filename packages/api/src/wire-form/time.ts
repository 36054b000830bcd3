const rfc3339 = /^(\d{4}-\d\d-\d\d)T(\d?\d)(:\d\d:\d\d)(?:[.,](\d+))?(?:Z|([+-])(\d\d):(\d\d))$/;

/** A time in UTC, as Go writes it; `null` for Go's zero time; or why Go cannot read it. */
export function canonicalTime(text: string, micro: boolean): string | null | { fault: string } {
  const [, date, hour, rest, fraction, sign, zoneHours = 0, zoneMinutes = 0] =
    rfc3339.exec(text) ?? [];
  const local = `${date}T${hour?.padStart(2, "0")}${rest}`;
  const instant = Date.parse(`${local}Z`);
  const exists = !Number.isNaN(instant) && new Date(instant).toISOString().startsWith(local);
  const hasZone = Number(zoneHours) <= 24 && Number(zoneMinutes) <= 60;
  if (!exists || !hasZone || (micro && fraction?.length !== 6)) {
    const layout = `2006-01-02T15:04:05${micro ? ".000000" : ""}Z07:00`;
    const given = JSON.stringify(text);
    const cause = /^\d{4}/.test(text) ? "" : `: cannot parse ${given} as "2006"`;
    return { fault: `parsing time ${given} as "${layout}"${cause}` };
  }
  const offset = (Number(zoneHours) * 60 + Number(zoneMinutes)) * (sign === "-" ? -60_000 : 60_000);
  const utc = new Date(instant - offset).toISOString().slice(0, -5);
  if (utc === "0001-01-01T00:00:00" && !Number(fraction)) return null;
  return micro ? `${utc}.${fraction}Z` : `${utc}Z`;
}
