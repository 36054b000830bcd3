import { onAbort } from "../async/abort.js";

/** The right to have one request in flight. */
export interface Slot {
  /** Reports a 429, which shrinks the window. */
  throttled(): void;
  /** Gives the slot back. A success widens the window a little. */
  release(succeeded: boolean): void;
}

/**
 * Bounds the requests in flight. The bound halves for each burst of 429s, falls by one for each
 * further 429 of the burst, and climbs back by one for each window of successes.
 */
export class FlightWindow {
  readonly #ceiling: number;
  readonly #waiting = new Set<() => void>();
  #limit: number;
  #inFlight = 0;
  #burst = 0;

  constructor(ceiling: number) {
    this.#ceiling = Math.max(1, ceiling);
    this.#limit = this.#ceiling;
  }

  /** A slot, first come first served, or `undefined` if the signal fires first. */
  acquire(signal: AbortSignal | undefined): Slot | Promise<Slot | undefined> {
    if (this.#waiting.size === 0 && this.#hasRoom()) return this.#take();
    return new Promise((resolve) => {
      const admit = (): void => {
        unsubscribe();
        resolve(this.#take());
      };
      this.#waiting.add(admit);
      const unsubscribe = onAbort(signal, () => {
        this.#waiting.delete(admit);
        resolve(undefined);
      });
    });
  }

  #hasRoom(): boolean {
    return this.#inFlight + 1 <= this.#limit;
  }

  #take(): Slot {
    const burst = this.#burst;
    this.#inFlight++;
    return {
      throttled: () => {
        const isFirst = burst === this.#burst;
        if (isFirst) this.#burst++;
        this.#limit = Math.max(1, isFirst ? this.#limit / 2 : this.#limit - 1);
      },
      release: (succeeded) => {
        this.#inFlight--;
        if (succeeded) this.#limit = Math.min(this.#ceiling, this.#limit + 1 / this.#limit);
        for (const admit of this.#waiting) {
          if (!this.#hasRoom()) break;
          this.#waiting.delete(admit);
          admit();
        }
      },
    };
  }
}
