import { quoteForMessage, utf8 } from "../values/text.js";
import { Boxed, fail, inContext, type Value } from "../values/value.js";
import { parseAddress } from "./address.js";

interface Parts {
  readonly scheme: string;
  readonly user: string;
  /** With the port, and with the brackets of an IPv6 address. */
  readonly host: string;
  /** Escaped. For a URL such as `mailto:x`, empty. */
  readonly path: string;
  readonly opaque: string;
  /** With its `?`, as the fragment is with its `#`. */
  readonly query: string;
  readonly fragment: string;
}

/** A URL as Go reads one, which is not as WHATWG's `URL` does: nothing is resolved or folded. */
export class Url extends Boxed {
  readonly typeName = "kubernetes.URL";

  constructor(readonly parts: Parts) {
    super();
  }

  equals(other: Value): boolean {
    return other instanceof Url && String(other) === String(this);
  }

  get port(): string {
    return /:(\d*)$/.exec(this.parts.host)?.[1] ?? "";
  }

  get hostname(): string {
    return this.parts.host.replace(/:\d*$/, "").replace(/^\[(.*)\]$/s, "$1");
  }

  /** The query's values by name. A pair that is badly escaped or has a `;` is left out. */
  get queryValues(): Map<string, string[]> {
    const values = new Map<string, string[]>();
    for (const pair of this.parts.query.slice(1).split("&")) {
      if (pair === "" || pair.includes(";") || badEscape.test(pair)) continue;
      const [name = "", ...rest] = pair.replaceAll("+", " ").split("=").map(unescaped);
      const list = values.get(name) ?? [];
      list.push(rest.join("="));
      values.set(name, list);
    }
    return values;
  }

  override toString(): string {
    const { scheme, user, host, path, opaque, query, fragment } = this.parts;
    const authority = user + host === "" ? "" : `//${user}${host}`;
    return (scheme && `${scheme}:`) + opaque + authority + path + query + fragment;
  }
}

const badEscape = /%(?![\da-f]{2}).{0,2}/is;

function unescaped(text: string): string {
  return text.replace(/(%[\da-f]{2})+/gi, (run) =>
    new TextDecoder().decode(
      Uint8Array.from(run.slice(1).split("%"), (hex) => Number.parseInt(hex, 16)),
    ),
  );
}

function checkEscapes(text: string, invalid: RegExp = badEscape): string {
  const bad = invalid.exec(text);
  return bad ? fail(`invalid URL escape ${quoteForMessage(bad[0])}`) : text;
}

/** Reads an absolute URL or an absolute path. Fails with Go's reason. */
export function parseUrl(text: string): Url {
  return inContext(
    () => `parse ${quoteForMessage(text)}`,
    () => {
      split(text, true);
      const hash = text.includes("#") ? text.indexOf("#") : text.length;
      return new Url({
        ...split(text.slice(0, hash), false),
        fragment: text.slice(hash).replace(/^#$/, ""),
      });
    },
  );
}

/** In a request, `//a` is a path; elsewhere it is a host. */
function split(text: string, inRequest: boolean): Omit<Parts, "fragment"> {
  if (/[^ -~\x80-\uffff]/.test(text)) fail("net/url: invalid control character in URL");
  if (text === "") fail("empty url");
  if (text.startsWith(":")) fail("missing protocol scheme");
  const [, written = "", rest = "", query = ""] =
    /^(?:([a-z][a-z\d+.-]*):)?([^?]*)(.*)$/is.exec(text) ?? [];
  const blank = { scheme: written.toLowerCase(), user: "", host: "", path: "", opaque: "", query };
  if (text === "*") return { ...blank, path: text };
  if (!rest.startsWith("/"))
    return written ? { ...blank, opaque: rest } : fail("invalid URI for request");
  const hasAuthority =
    rest.startsWith("//") && (written !== "" || (!inRequest && !rest.startsWith("///")));
  if (!hasAuthority) return { ...blank, path: escapedPath(rest) };
  const [, authority = "", path = ""] = /^\/\/([^/]*)(.*)$/s.exec(rest) ?? [];
  const user = authority.slice(0, authority.lastIndexOf("@") + 1);
  const host = checkedHost(authority.slice(user.length));
  if (/[^\w\-.:~!$&'()*+,;=%@]/.test(user)) fail("net/url: invalid userinfo");
  return { ...blank, user: checkEscapes(user), host, path: escapedPath(path) };
}

function checkedHost(host: string): string {
  const isBracketed = host.includes("[");
  if (isBracketed && !host.includes("]")) fail("missing ']' in host");
  const portAt = isBracketed ? host.lastIndexOf("]") + 1 : host.lastIndexOf(":");
  const port = portAt < 0 ? "" : host.slice(portAt);
  if (!/^(:\d*)?$/.test(port)) fail(`invalid port ${quoteForMessage(port)} after host`);
  checkEscapes(host, /%(?!25|[89a-f][\da-f]).{0,2}/is);
  const bad = /[ #/?@\\^`{|}]/.exec(host);
  if (bad) fail(`invalid character ${quoteForMessage(bad[0])} in host name`);
  if (isBracketed) {
    const literal = unescaped(host.slice(host.lastIndexOf("[") + 1, portAt - 1));
    const { width } = inContext(
      () => "invalid host",
      () => parseAddress(literal),
    );
    if (width === 32) fail("invalid IP-literal");
  }
  return unescaped(host);
}

/** The path as written if all of it is allowed in one; otherwise escaped afresh. */
function escapedPath(path: string): string {
  if (!/[^\w\-.~!$&'()*+,;=:@[\]%/]/.test(checkEscapes(path))) return path;
  return unescaped(path).replace(/[^\w\-.~$&+,/:;=@]+/g, (run) =>
    Array.from(utf8(run), (byte) => `%${byte.toString(16).toUpperCase().padStart(2, "0")}`).join(
      "",
    ),
  );
}
