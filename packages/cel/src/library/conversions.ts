import { scansInput } from "../cost/rules.js";
import { typeOfType } from "../types/type.js";
import { plainDecimal } from "../values/json.js";
import {
  checkedInt,
  checkedUint,
  fitsInt,
  fitsUint,
  formatDouble,
  Uint,
} from "../values/numbers.js";
import { fromUtf8, utf8 } from "../values/text.js";
import { parseDuration, parseTimestamp, second, Timestamp } from "../values/time.js";
import { fail, TypeValue, typeNameOf } from "../values/value.js";
import {
  anyA,
  bool,
  bytes,
  double,
  duration,
  dyn,
  func,
  instancesOf,
  int,
  type Overload,
  type Param,
  string,
  timestamp,
  uint,
} from "./overload.js";

const targets: Readonly<Record<string, Param>> = {
  bool,
  bytes,
  double,
  duration,
  int,
  string,
  timestamp,
  uint,
};

/** Whether a function converts its one argument to another type. */
export function isConversion(name: string): boolean {
  return Object.hasOwn(targets, name) || name === "dyn" || name === "type";
}

function notA({ type }: Param): never {
  return fail(`type conversion error from 'string' to '${type.name}'`);
}

function parseInteger(
  text: string,
  syntax: RegExp,
  fits: (value: bigint) => boolean,
): bigint | undefined {
  const value = text.length < 1000 && syntax.test(text) ? BigInt(text) : undefined;
  return value !== undefined && fits(value) ? value : undefined;
}

function parseDouble(text: string): number {
  if (/^[+-]?inf(inity)?$/i.test(text)) return text.startsWith("-") ? -Infinity : Infinity;
  if (/^nan$/i.test(text)) return Number.NaN;
  const hex = /^([+-]?)0x(?=\.?[\da-f])([\da-f]*)(?:\.([\da-f]*))?p([+-]?\d+)$/i.exec(text);
  const isDecimal = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(text);
  const [, sign, whole, fraction = "", power] = hex ?? [];
  const value = hex
    ? Number.parseInt(`${sign}${whole}${fraction}`, 16) * 2 ** (Number(power) - 4 * fraction.length)
    : Number(text);
  return (hex || isDecimal) && Number.isFinite(value) ? value : notA(double);
}

function parseBool(text: string): boolean {
  if (/^(1|t|T|true|True|TRUE)$/.test(text)) return true;
  return /^(0|f|F|false|False|FALSE)$/.test(text) ? false : notA(bool);
}

export function conversions(): Overload[] {
  const typeValue = instancesOf(typeOfType(anyA.type), TypeValue);
  return [
    ...Object.entries(targets).map(([name, type]) => func(name, [type], type, (same) => same)),
    func("dyn", [anyA], dyn, (same) => same),
    func("type", [anyA], typeValue, (value) => new TypeValue(typeNameOf(value))),
    func("bool", [string], bool, parseBool),
    func(
      "bytes",
      [string],
      bytes,
      utf8,
      scansInput(({ min, max }) => ({ min, max: max * 4 })),
    ),
    func("double", [int], double, Number),
    func("double", [uint], double, ({ value }) => Number(value)),
    func("double", [string], double, parseDouble),
    func("duration", [string], duration, (text) => parseDuration(text) ?? notA(duration)),
    // The server declares this one, and has no implementation.
    func("duration", [int], duration, () =>
      fail(`type conversion error from 'int' to '${duration.type.name}'`),
    ),
    func("int", [uint], int, ({ value }) => checkedInt(value)),
    func("int", [double], int, (value) =>
      Math.abs(value) < 2 ** 63 ? BigInt(Math.trunc(value)) : fail("integer overflow"),
    ),
    func("int", [string], int, (text) => parseInteger(text, /^[+-]?\d+$/, fitsInt) ?? notA(int)),
    func("int", [duration], int, ({ nanos }) => nanos),
    func("int", [timestamp], int, ({ seconds }) => seconds),
    func("uint", [int], uint, checkedUint),
    func("uint", [double], uint, (value) =>
      checkedUint(value >= 0 && value < 2 ** 64 ? BigInt(Math.trunc(value)) : -1n),
    ),
    func(
      "uint",
      [string],
      uint,
      (text) => new Uint(parseInteger(text, /^\d+$/, fitsUint) ?? notA(uint)),
    ),
    func("string", [bool], string, String),
    func("string", [int], string, String),
    func("string", [uint], string, ({ value }) => String(value)),
    func("string", [double], string, formatDouble),
    func("string", [duration], string, ({ seconds }) => `${plainDecimal(seconds)}s`),
    func("string", [timestamp], string, String),
    func(
      "string",
      [bytes],
      string,
      (value) => fromUtf8(value) ?? fail("invalid UTF-8 in bytes, cannot convert to string"),
      scansInput(({ min, max }) => ({ min: Math.floor(min / 4), max })),
    ),
    func("timestamp", [int], timestamp, (seconds) => new Timestamp(seconds * second).checked()),
    func(
      "timestamp",
      [string],
      timestamp,
      (text) => parseTimestamp(text)?.checked() ?? notA(timestamp),
    ),
  ];
}
