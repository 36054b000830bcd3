/** Whether text has the syntax of a Go duration, such as `1h30m`. Its size is not checked. */
export function isGoDuration(text: string): boolean {
  return /^[-+]?(?:0|(?:(?:\d+(?:\.\d*)?|\.\d+)(?:ns|[uµμ]s|ms|s|m|h))+)$/.test(text);
}
