import { backoffMs } from "../async/backoff.js";
import type { Failure } from "./failure.js";

const firstDelayMs = 100;
const longestDelayMs = 5000;
/** A longer `Retry-After` is not waited for: the caller gets the error. */
const longestRetryAfterMs = 120_000;

/** Decides, failure by failure, whether one request is sent again and after how long. */
export class RetryBudget {
  readonly #retries: number;
  readonly #repeatable: boolean;
  #faults = 0;
  #deferrals = 0;
  #timeouts = 0;

  /** `repeatable` says that sending the request twice does no harm. */
  constructor(retries: number, repeatable: boolean) {
    this.#retries = retries;
    this.#repeatable = repeatable;
  }

  /** The time to wait before the next attempt, or `undefined` to give up. */
  delayAfter({ error, transient, ambiguous, retryAfterMs }: Failure): number | undefined {
    if (!transient || (ambiguous && !this.#repeatable)) return undefined;
    if (retryAfterMs !== undefined) {
      if (retryAfterMs > longestRetryAfterMs) return undefined;
      return ++this.#deferrals > 2 * this.#retries ? undefined : retryAfterMs + 50 * Math.random();
    }
    const code = error.status?.code ?? 0;
    if (code >= 500 && !this.#repeatable) return undefined;
    // One more try gets past a dead connection. More would only multiply the wait.
    if (error.reason === "Timeout" && code === 0 && ++this.#timeouts > 1) return undefined;
    if (++this.#faults > this.#retries) return undefined;
    return backoffMs(this.#faults, firstDelayMs, longestDelayMs);
  }
}
