/** Plumbing shared between kubets packages of one version. Not API: it may change in any release. */
export { longestTimerMs, onAbort, sleep } from "./async/abort.js";
export { backoffMs } from "./async/backoff.js";
