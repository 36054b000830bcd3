import type { ResponseHeaders } from "../transport/transport.js";

/** A header's value, with repeats joined. Empty if it is absent. */
export function headerText(headers: ResponseHeaders, name: string): string {
  const value = headers[name] ?? "";
  return typeof value === "string" ? value : value.join(", ");
}

const warning = /(?:^|,)\s*(\d{3}) [^\s,]+ "((?:[^"\\]|\\.)*)"/g;

/** The texts of the `Warning` headers with code 299, the one that Kubernetes uses. */
export function warningsOf(headers: ResponseHeaders): string[] {
  if (headers.warning === undefined) return [];
  return [...headerText(headers, "warning").matchAll(warning)]
    .filter(([, code, text]) => code === "299" && text !== "")
    .map(([, , text = ""]) => printable(fromWire(text.replace(/\\(.)/g, "$1"))));
}

/** Node reads a header's bytes as Latin-1, and the server writes UTF-8. */
function fromWire(text: string): string {
  const decoded = Buffer.from(text, "latin1").toString();
  return Buffer.from(decoded).toString("latin1") === text ? decoded : text;
}

/** Replaces control characters, so that a server's text cannot drive a terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}+/gu, " ");
}

/** How long `Retry-After` asks us to wait. It is given in seconds or as a date. */
export function retryAfterMs(headers: ResponseHeaders): number | undefined {
  const text = headerText(headers, "retry-after").trim();
  if (/^\d+$/.test(text)) return Number(text) * 1000;
  const date = text.endsWith("GMT") ? Date.parse(text) : Number.NaN;
  return Number.isNaN(date) ? undefined : Math.max(0, date - Date.now());
}
