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

/** Leading zeros pass, and so does an IPv6 address that ends in IPv4 form. */
export function isIpv4(text: string): boolean {
  return text.includes(".") && addressBits(text, true) !== undefined;
}

export function isIpv6(text: string): boolean {
  return addressBits(text, false) === 128;
}

export function isCidr(text: string): boolean {
  const [, address = "", prefix] = /^([^/]*)\/(\d+)$/.exec(text) ?? [];
  return Number(prefix) <= (addressBits(address, true) ?? -1);
}

/** 6, 8 or 20 bytes, in pairs with `:` or `-`, or in fours with `.`. */
export function isMac(text: string): boolean {
  const grouped =
    /^[0-9a-f]{2}([:-])[0-9a-f]{2}(?:\1[0-9a-f]{2})+$|^[0-9a-f]{4}(?:\.[0-9a-f]{4})+$/i;
  return grouped.test(text) && [12, 16, 40].includes(text.replace(/[:.-]/g, "").length);
}

function addressBits(text: string, padded: boolean): 32 | 128 | undefined {
  const octet = padded ? /^\d+$/ : /^(?:0|[1-9]\d*)$/;
  const isDotted = (part: string): boolean => {
    const octets = part.split(".");
    return octets.length === 4 && octets.every((each) => octet.test(each) && Number(each) < 256);
  };
  if (!text.includes(":")) return isDotted(text) ? 32 : undefined;
  const tail = text.lastIndexOf(":") + 1;
  const halves = (isDotted(text.slice(tail)) ? `${text.slice(0, tail)}0:0` : text).split("::");
  const groups = halves.flatMap((half) => (half === "" ? [] : half.split(":")));
  const group = padded ? /^0*[0-9a-f]{1,4}$/i : /^[0-9a-f]{1,4}$/i;
  const isComplete = halves.length === 1 ? groups.length === 8 : groups.length < 8;
  return halves.length <= 2 && isComplete && groups.every((each) => group.test(each))
    ? 128
    : undefined;
}

const atom = "[-!#$%&'*+/0-9=?A-Z^_`a-z{|}~\\u0080-\\uffff]+";
const dotAtom = `${atom}(?:\\.${atom})*`;
const quoted = '"(?:[^"\\\\\\x00-\\x08\\x0a-\\x1f\\x7f]|\\\\[^\\x00-\\x08\\x0a-\\x1f\\x7f])';
const mailbox = new RegExp(`^(?:${dotAtom}|${quoted}+")@[ \\t]*(?:${dotAtom}|\\[([^\\]]*)\\])$`);
const displayName = new RegExp(`^(?:${atom.slice(0, -2)}. \\t]|${quoted}*")*$`);

/** One RFC 5322 address, bare or as `Name <address>`, with an optional comment after it. */
export function isEmail(text: string): boolean {
  const address = text.replace(/\([^()]*\)[ \t]*$/, "").replace(/^[ \t]+|(?<![ \t])[ \t]+$/g, "");
  const bracket = address.endsWith(">") ? address.lastIndexOf("<") : -1;
  if (bracket >= 0 && !displayName.test(address.slice(0, bracket))) return false;
  const found = mailbox.exec(bracket < 0 ? address : address.slice(bracket + 1, -1).trimStart());
  return found !== null && (found[1] === undefined || addressBits(found[1], false) !== undefined);
}

/** The parts of a URI that checks look at. */
export interface UriParts {
  readonly scheme: string;
  readonly hasUser: boolean;
  readonly host: string;
  readonly query: string;
}

const badEscape = /%(?![0-9a-f]{2})/i;
const userInfo = /^[-\w.:~!$&'()*+,;=%@]*$/;
const hostAndPort =
  /^(?:\[[^\]]*\]|(?:[-\w.~!$&'()*+,;=\]<>"\u0080-\uffff]|%25|%[89a-f][0-9a-f]|:(?=.*:)|(?<!^)\[)*)(?::\d*)?$/i;

/** Reads an absolute URI or an absolute path, as Go reads the target of a request. */
export function parseRequestUri(text: string): UriParts | undefined {
  if (/[^ -~\u0080-\uffff]/.test(text)) return undefined;
  const [, scheme = "", rest = "", query = ""] =
    /^(?:([a-z][-+.a-z0-9]*):)?([^?]*)\??(.*)$/is.exec(text) ?? [];
  const parts = { scheme: scheme.toLowerCase(), hasUser: false, host: "", query };
  if (!rest.startsWith("/")) return scheme !== "" || text === "*" ? parts : undefined;
  if (badEscape.test(rest)) return undefined;
  const authority = scheme === "" ? undefined : /^\/\/([^/]*)/.exec(rest)?.[1];
  if (authority === undefined) return parts;
  const at = authority.lastIndexOf("@");
  const host = authority.slice(at + 1);
  const isSound = userInfo.test(authority.slice(0, Math.max(at, 0))) && hostAndPort.test(host);
  return isSound ? { ...parts, hasUser: at >= 0, host } : undefined;
}
