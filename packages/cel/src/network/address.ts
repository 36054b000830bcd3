import { quoteForMessage } from "../values/text.js";
import { Boxed, fail, inContext, type Value } from "../values/value.js";

/** An IPv4 or IPv6 address. */
export class Address extends Boxed {
  readonly typeName = "net.IP";

  constructor(
    readonly bits: bigint,
    readonly width: 32 | 128,
  ) {
    super();
  }

  equals(other: Value): boolean {
    return other instanceof Address && other.bits === this.bits && other.width === this.width;
  }

  /** The address with all but its first `length` bits cleared. */
  masked(length: number): Address {
    const rest = BigInt(this.width - length);
    return new Address((this.bits >> rest) << rest, this.width);
  }

  get isMappedIpv4(): boolean {
    return this.width === 128 && this.bits >> 32n === 0xffffn;
  }

  /** The canonical text of RFC 5952. */
  override toString(): string {
    const hex = this.bits.toString(16).padStart(this.width / 4, "0");
    const parts = (hex.match(this.width === 32 ? /../g : /..../g) ?? []).map((part) =>
      Number.parseInt(part, 16),
    );
    if (this.width === 32) return parts.join(".");
    const full = parts.map((part) => part.toString(16)).join(":");
    const [longest] = [...full.matchAll(/(?:^|:)0(?::0)+(?::|$)/g)].sort(
      (left, right) => right[0].split("0").length - left[0].split("0").length,
    );
    return longest
      ? `${full.slice(0, longest.index)}::${full.slice(longest.index + longest[0].length)}`
      : full;
  }
}

/** An address with a prefix length. */
export class Prefix extends Boxed {
  readonly typeName = "net.CIDR";

  constructor(
    readonly address: Address,
    readonly length: number,
  ) {
    super();
  }

  equals(other: Value): boolean {
    return (
      other instanceof Prefix && other.length === this.length && other.address.equals(this.address)
    );
  }

  contains(address: Address): boolean {
    return (
      address.width === this.address.width &&
      address.masked(this.length).equals(this.address.masked(this.length))
    );
  }

  override toString(): string {
    return `${this.address}/${this.length}`;
  }
}

/** Fails with Go's reason for the text. */
function explained<A>(caller: string, text: string, read: () => A): A {
  return inContext(() => `${caller}(${quoteForMessage(text)})`, read);
}

const at = (rest: string): string => `(at ${quoteForMessage(rest)})`;

/** Reads an address. A zone (`%eth0`) is checked and dropped. */
export function parseAddress(text: string): Address {
  return explained("ParseAddr", text, () => {
    const sign = /[.:%]/.exec(text)?.[0];
    if (sign === ".") return new Address(ipv4Bits(text), 32);
    if (sign !== ":") fail(sign ? "missing IPv6 address" : "unable to parse IP");
    if (text.indexOf("%") === text.length - 1) fail("zone must be a non-empty string");
    return new Address(ipv6Bits(text.replace(/%.*/s, "")), 128);
  });
}

export function parsePrefix(text: string): Prefix {
  return explained("netip.ParsePrefix", text, () => {
    const slash = text.lastIndexOf("/");
    if (slash < 0) fail("no '/'");
    const address = parseAddress(text.slice(0, slash));
    if (text.slice(0, slash).includes("%")) fail("IPv6 zones cannot be present in a prefix");
    const length = text.slice(slash + 1);
    if (!/^(0|[1-9]\d{0,17})$/.test(length))
      fail(`bad bits after slash: ${quoteForMessage(length)}`);
    if (Number(length) > address.width) fail("prefix length out of range");
    return new Prefix(address, Number(length));
  });
}

function ipv4Bits(text: string): bigint {
  let bits = 0n;
  let rest = text;
  for (let field = 1; ; field++) {
    const digits = /^\d*/.exec(rest)?.[0] ?? "";
    if (/^0\d/.test(digits)) fail("IPv4 field has octet with leading zero");
    if (Number(digits) > 255) fail("IPv4 field has value >255");
    rest = rest.slice(digits.length);
    if (rest !== "" && !rest.startsWith(".")) fail(`unexpected character ${at(rest)}`);
    if (digits === "" || rest === ".") fail(`IPv4 field must have at least one digit ${at(rest)}`);
    bits = (bits << 8n) | BigInt(digits);
    if (rest === "") return field === 4 ? bits : fail("IPv4 address too short");
    if (field === 4) fail("IPv4 address too long");
    rest = rest.slice(1);
  }
}

function ipv6Bits(text: string): bigint {
  const groups: bigint[] = [];
  let gap = text.startsWith("::") ? 0 : undefined;
  let rest = text.slice(gap === 0 ? 2 : 0);
  while (rest !== "" && groups.length < 8) {
    const digits = /^[\da-f]*/i.exec(rest)?.[0] ?? "";
    if (digits.length > 4) fail(`each group must have 4 or less digits ${at(rest)}`);
    if (digits === "") fail(`each colon-separated field must have at least one digit ${at(rest)}`);
    if (rest.charAt(digits.length) === ".") {
      if (gap === undefined && groups.length !== 6) {
        fail(`embedded IPv4 address must replace the final 2 fields of the address ${at(rest)}`);
      }
      if (groups.length > 6)
        fail(`too many hex fields to fit an embedded IPv4 at the end of the address ${at(rest)}`);
      const embedded = ipv4Bits(rest);
      groups.push(embedded >> 16n, embedded & 0xffffn);
      rest = "";
      break;
    }
    groups.push(BigInt(`0x${digits}`));
    rest = rest.slice(digits.length);
    if (rest === "") break;
    if (!rest.startsWith(":")) fail(`unexpected character, want colon ${at(rest)}`);
    if (rest === ":") fail(`colon must be followed by more characters ${at(rest)}`);
    rest = rest.slice(1);
    if (!rest.startsWith(":")) continue;
    if (gap !== undefined) fail(`multiple :: in address ${at(rest)}`);
    gap = groups.length;
    rest = rest.slice(1);
  }
  if (rest !== "") fail(`trailing garbage after address ${at(rest)}`);
  if (gap === undefined && groups.length < 8) fail("address string too short");
  if (gap !== undefined && groups.length === 8)
    fail("the :: must expand to at least one field of zeros");
  groups.splice(gap ?? 8, 0, ...Array.from({ length: 8 - groups.length }, () => 0n));
  return groups.reduce((bits, group) => (bits << 16n) | group);
}
