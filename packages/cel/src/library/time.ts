import { checkedInt } from "../values/numbers.js";
import { Duration, second, Timestamp } from "../values/time.js";
import { fail } from "../values/value.js";
import { duration, func, int, method, type Overload, string, timestamp } from "./overload.js";

const dayMillis = 86_400_000;

/** Each reads a date whose UTC fields hold the local time. */
const calendarFields: Readonly<Record<string, (local: Date) => number>> = {
  getFullYear: (local) => local.getUTCFullYear(),
  getMonth: (local) => local.getUTCMonth(),
  getDayOfYear: (local) => (local.getTime() - new Date(local).setUTCMonth(0, 1)) / dayMillis,
  getDayOfMonth: (local) => local.getUTCDate() - 1,
  getDate: (local) => local.getUTCDate(),
  getDayOfWeek: (local) => local.getUTCDay(),
  getHours: (local) => local.getUTCHours(),
  getMinutes: (local) => local.getUTCMinutes(),
  getSeconds: (local) => local.getUTCSeconds(),
  getMilliseconds: (local) => local.getUTCMilliseconds(),
};

const durationUnits: Readonly<Record<string, bigint>> = {
  getHours: 3600n * second,
  getMinutes: 60n * second,
  getSeconds: second,
  getMilliseconds: 1_000_000n,
};

const zoneFormats = new Map<string, Intl.DateTimeFormat>();

function zoneFormat(timeZone: string): Intl.DateTimeFormat {
  try {
    const format =
      zoneFormats.get(timeZone) ??
      new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" });
    if (zoneFormats.size < 1000) zoneFormats.set(timeZone, format);
    return format;
  } catch {
    return fail(`unknown time zone ${timeZone}`);
  }
}

/** Seconds east of UTC, for a zone's name or an offset such as `-08:00`. */
function zoneOffset(zone: string, millis: number): number {
  if (zone === "" || zone === "UTC") return 0;
  const offset = zone.includes(":")
    ? zone
    : zoneFormat(zone).format(millis).split("GMT")[1] || "0:0";
  const [, sign, hours, minutes, seconds = 0] =
    /^([+-]?)(\d{1,4}):(\d{1,4})(?::(\d\d))?$/.exec(offset) ?? fail(`unknown time zone ${zone}`);
  return (sign === "-" ? -1 : 1) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
}

function localTime(time: Timestamp, zone: string): Date {
  const millis = Number(time.seconds) * 1000 + Number(time.fraction / 1_000_000n);
  return new Date(millis + zoneOffset(zone, millis) * 1000);
}

const lasting = (nanos: bigint): Duration => new Duration(checkedInt(nanos));
const shifted = (time: Timestamp, nanos: bigint): Timestamp =>
  new Timestamp(time.nanos + nanos, time.offset).checked();

export function timeFunctions(): Overload[] {
  return [
    func("_+_", [duration, duration], duration, (a, b) => lasting(a.nanos + b.nanos)),
    func("_+_", [timestamp, duration], timestamp, (time, by) => shifted(time, by.nanos)),
    func("_+_", [duration, timestamp], timestamp, (by, time) => shifted(time, by.nanos)),
    func("_-_", [duration, duration], duration, (a, b) => lasting(a.nanos - b.nanos)),
    func("_-_", [timestamp, duration], timestamp, (time, by) => shifted(time, -by.nanos)),
    func("_-_", [timestamp, timestamp], duration, (a, b) => lasting(a.nanos - b.nanos)),
    ...Object.entries(calendarFields).flatMap(([name, read]) => [
      method(name, [timestamp], int, (time) => BigInt(read(localTime(time, "UTC")))),
      method(name, [timestamp, string], int, (time, zone) => BigInt(read(localTime(time, zone)))),
    ]),
    ...Object.entries(durationUnits).map(([name, unit]) =>
      method(name, [duration], int, ({ nanos }) => nanos / unit),
    ),
  ];
}
