export function isUrl(path: string): boolean {
  return /^https?:\/\//.test(path);
}

/** A URL fit for messages: its user, password and query may be secrets. */
export function displayUrl(url: string): string {
  return url.replace(/\/\/[^/]*@/, "//").replace(/[?#].*/s, "");
}
