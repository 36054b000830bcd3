import { KubeError } from "@kubets/apimachinery";
import * as E from "fp-ts/lib/Either.js";

const reasons: ReadonlySet<string> = new Set([
  "Connection",
  "Timeout",
  "Tls",
  "Proxy",
  "Credentials",
]);

/** One failure may be about its object; this many in a row are about the server. */
const failuresInARow = 3;

/** Whether an error says that the server cannot be reached or logged in to, retries included. */
export function isUnreachable({ reason, status }: KubeError): boolean {
  return status ? reason === "Unauthorized" : reasons.has(reason);
}

/** Notices that a server has gone, so that each further object need not wait to find that out. */
export class OutageWatch {
  #failures: KubeError[] = [];

  /** Why further requests are pointless, if they are. */
  get cause(): KubeError | undefined {
    return this.#failures[failuresInARow - 1];
  }

  /** The error with which to leave the remaining objects, if there is a cause. */
  get surrender(): KubeError | undefined {
    const { cause } = this;
    if (!cause) return undefined;
    const message = `the remaining objects were not tried: ${cause.message}`;
    return new KubeError(cause.reason, message, { cause });
  }

  note(outcome: E.Either<KubeError, unknown>): void {
    const error = E.isLeft(outcome) ? timeoutBehind(outcome.left) : undefined;
    if (error && isUnreachable(error)) this.#failures.push(error);
    else this.#failures = [];
  }
}

/** A lost write is not retried, so it says little of the server, unless it went unanswered. */
function timeoutBehind(error: KubeError): KubeError {
  const { reason, cause } = error;
  const timedOut = cause instanceof KubeError && cause.reason === "Timeout";
  return reason === "OutcomeUnknown" && timedOut ? cause : error;
}
