import { parseAddress } from "@kubets/api/internal";
import { attempt, Fault, parseUrl } from "@kubets/cel/internal";

const symbol = "a-zA-Z0-9\\p{S}\\p{L}";
const bareHost = new RegExp(`^[${symbol}]-?[${symbol}]{0,62}$`, "u");
const domainLabel = new RegExp(`^[${symbol}](?:[-${symbol}]{0,61}[${symbol}])?$`, "u");

/** A host name as the server sees it: without a dot, a dash is allowed in second place only. */
export function isHostname(text: string): boolean {
  const bytes = (part: string): number => new TextEncoder().encode(part).length;
  const labels = text.split(".");
  if (bytes(text) > 255 || labels.some((label) => bytes(label) > 63)) return false;
  const last = labels.pop() ?? "";
  if (labels.length === 0) return bareHost.test(last);
  return /^\p{L}{2,63}$/u.test(last) && labels.every((label) => domainLabel.test(label));
}

const padded = /[0-9a-f]{5}|\.0\d|(?:^|:)0\d+\./i;

/** Leading zeros pass, and so does an IPv6 address that ends in IPv4 form. */
export function isIpv4(text: string): boolean {
  return text.includes(".") && parseAddress(text) !== undefined;
}

/** Here no number may be padded beyond its usual form. */
export function isIpv6(text: string): boolean {
  return text.includes(":") && !padded.test(text) && parseAddress(text) !== undefined;
}

/** 6, 8 or 20 bytes, in pairs with `:` or `-`, or in fours with `.`. */
export function isMac(text: string): boolean {
  const grouped =
    /^[0-9a-f]{2}([:-])[0-9a-f]{2}(?:\1[0-9a-f]{2})+$|^[0-9a-f]{4}(?:\.[0-9a-f]{4})+$/i;
  return grouped.test(text) && [12, 16, 40].includes(text.replace(/[:.-]/g, "").length);
}

const atom = "[-!#$%&'*+/0-9=?A-Z^_`a-z{|}~\\u0080-\\uffff]+";
const dotAtom = `${atom}(?:\\.${atom})*`;
const quoted = '"(?:[^"\\\\\\x00-\\x08\\x0a-\\x1f\\x7f]|\\\\[^\\x00-\\x08\\x0a-\\x1f\\x7f])';
const mailbox = new RegExp(`^(?:${dotAtom}|${quoted}+")@[ \\t]*(?:${dotAtom}|\\[([^\\]]*)\\])$`);
const displayName = new RegExp(`^(?:${atom.slice(0, -2)}. \\t]|${quoted}*"|\\([^()]*\\))*$`);

/** One RFC 5322 address, bare, as `Name <address>` or as a group of one, with any comments. */
export function isEmail(text: string): boolean {
  const member = /^[^<>@":]+:(.*);$/s.exec(text.trim())?.[1] ?? text;
  const address = member.replace(/\([^()]*\)[ \t]*$/, "").replace(/^[ \t]+|(?<![ \t])[ \t]+$/g, "");
  const bracket = address.endsWith(">") ? address.lastIndexOf("<") : -1;
  if (bracket >= 0 && !displayName.test(address.slice(0, bracket))) return false;
  const found = mailbox.exec(bracket < 0 ? address : address.slice(bracket + 1, -1).trimStart());
  return (
    found !== null &&
    (found[1] === undefined || (!padded.test(found[1]) && parseAddress(found[1]) !== undefined))
  );
}

/** The parts of an absolute URI or absolute path, or Go's reason for refusing it. */
export function readUri(text: string): { readonly host: string } | string {
  // Without a scheme, `//a` is a path here, and not a host as it is to CEL.
  const url = attempt(() => parseUrl(text.startsWith("//") ? `/${text}` : text));
  return url instanceof Fault ? url.message : url.parts;
}
