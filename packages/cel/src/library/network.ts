import { type CostRule, parsesInput, rewritesInput, scan, sizeOf } from "../cost/rules.js";
import { Address, Prefix, parseAddress, parsePrefix } from "../network/address.js";
import { parseUrl, Url } from "../network/url.js";
import { nullableType } from "../types/type.js";
import { BuiltMap, CelList } from "../values/collections.js";
import { quoteForMessage } from "../values/text.js";
import { fail, inContext, noSuchOverload, succeeds } from "../values/value.js";
import {
  bool,
  func,
  instancesOf,
  int,
  listOf,
  mapOf,
  method,
  type Overload,
  string,
} from "./overload.js";

const ip = instancesOf(nullableType("net.IP"), Address);
const cidr = instancesOf(nullableType("net.CIDR"), Prefix);
const url = instancesOf(nullableType("kubernetes.URL"), Url);

/** The ranges of each class of address. */
const classes = {
  isUnspecified: ["0.0.0.0/32", "::/128"],
  isLoopback: ["127.0.0.0/8", "::1/128"],
  isLinkLocalUnicast: ["169.254.0.0/16", "fe80::/10"],
  isLinkLocalMulticast: [
    "224.0.0.0/24",
    ...Array.from("0123456789abcdef", (flags) => `ff${flags}2::/16`),
  ],
};
const notGlobalUnicast = [
  ...Object.values(classes).flat(),
  "224.0.0.0/4",
  "ff00::/8",
  "255.255.255.255/32",
];

function within(ranges: readonly string[]): (address: Address) => boolean {
  let prefixes: Prefix[] | undefined;
  return (address) => {
    prefixes ??= ranges.map(parsePrefix);
    return prefixes.some((prefix) => prefix.contains(address));
  };
}

function refuseMapped(address: Address, text: string): void {
  if (address.isMappedIpv4)
    fail(`IPv4-mapped IPv6 address ${quoteForMessage(text)} is not allowed`);
}

function toAddress(text: string): Address {
  const address = inContext(
    () => `IP Address ${quoteForMessage(text)} parse error during conversion from string`,
    () => parseAddress(text),
  );
  if (text.includes("%"))
    fail(`IP address ${quoteForMessage(text)} with zone value is not allowed`);
  refuseMapped(address, text);
  return address;
}

const isAddress = (text: string): boolean => succeeds(() => toAddress(text));

/** The server says this twice for a text that does not parse. */
const prefixContext = (): string => "network address parse error during conversion from string";

function toPrefix(text: string): Prefix {
  return inContext(prefixContext, () => {
    const prefix = inContext(prefixContext, () => parsePrefix(text));
    refuseMapped(prefix.address, text);
    return prefix;
  });
}

/** `extra` is the cost of masking, for a network of so many bytes. */
function containmentCost(extra: (bytes: number) => number, parses: boolean): CostRule {
  const cost = (bytes: number, text: number): number =>
    scan(2 * bytes) + extra(bytes) + (parses ? scan(text) : 0);
  return {
    estimate: (call) => ({ cost: cost(16, call.size(1).max) }),
    actual: ([network, other]) =>
      cost(network instanceof Prefix ? Math.ceil(network.length / 8) : 1, sizeOf(other)),
    byName: true,
  };
}

export function addressFunctions(): Overload[] {
  const isSpecial = within(notGlobalUnicast);
  const covers = (outer: Prefix, inner: Prefix): boolean =>
    outer.length <= inner.length && outer.contains(inner.address);
  const ipCost = (parses: boolean): CostRule => containmentCost(() => 0, parses);
  const cidrCost = (parses: boolean): CostRule =>
    containmentCost((bytes) => scan(bytes) + 1, parses);
  return [
    func("ip", [string], ip, toAddress, parsesInput),
    func("isIP", [string], bool, isAddress, parsesInput),
    func("ip.isCanonical", [string], bool, (text) => String(toAddress(text)) === text, {
      estimate: (call) => ({ cost: scan(call.size(0).max * 2) }),
      actual: ([text]) => scan(sizeOf(text) * 2),
    }),
    func("string", [ip], string, String),
    method("family", [ip], int, ({ width }) => (width === 32 ? 4n : 6n)),
    ...Object.entries(classes).map(([name, ranges]) => method(name, [ip], bool, within(ranges))),
    method("isGlobalUnicast", [ip], bool, (address) => !isSpecial(address)),
    func("cidr", [string], cidr, toPrefix, parsesInput),
    func("isCIDR", [string], bool, (text) => succeeds(() => toPrefix(text)), parsesInput),
    func("string", [cidr], string, String),
    method("containsIP", [cidr, ip], bool, (outer, inner) => outer.contains(inner), ipCost(false)),
    method(
      "containsIP",
      [cidr, string],
      bool,
      (outer, text) => outer.contains(isAddress(text) ? toAddress(text) : fail(noSuchOverload)),
      ipCost(true),
    ),
    method("containsCIDR", [cidr, cidr], bool, covers, cidrCost(false)),
    method(
      "containsCIDR",
      [cidr, string],
      bool,
      (outer, text) => covers(outer, toPrefix(text)),
      cidrCost(true),
    ),
    method("ip", [cidr], ip, ({ address }) => address),
    method(
      "masked",
      [cidr],
      cidr,
      ({ address, length }) => new Prefix(address.masked(length), length),
    ),
    method("prefixLength", [cidr], int, ({ length }) => BigInt(length)),
  ];
}

export function urlFunctions(): Overload[] {
  const toUrl = (text: string): Url =>
    inContext(
      () => "URL parse error during conversion from string",
      () => parseUrl(text),
    );
  const query = ({ queryValues }: Url): BuiltMap =>
    [...queryValues].reduce(
      (map, [name, values]) => map.set(name, new CelList(values)),
      new BuiltMap(),
    );
  return [
    func("url", [string], url, toUrl, rewritesInput),
    func("isURL", [string], bool, (text) => succeeds(() => parseUrl(text))),
    method("getScheme", [url], string, ({ parts }) => parts.scheme),
    method("getHost", [url], string, ({ parts }) => parts.host),
    method("getHostname", [url], string, ({ hostname }) => hostname),
    method("getPort", [url], string, ({ port }) => port),
    method("getEscapedPath", [url], string, ({ parts }) => parts.path),
    method("getQuery", [url], mapOf(string, listOf(string)), query),
  ];
}
