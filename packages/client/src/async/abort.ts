import { KubeError } from "@kubets/apimachinery";

const callbacksBySignal = new WeakMap<AbortSignal, Set<() => void>>();

/**
 * Calls back when a signal fires, at once if it has, and gives the function that unsubscribes. All
 * callbacks share one listener, since Node warns of a leak at the eleventh.
 */
export function onAbort(signal: AbortSignal | undefined, callback: () => void): () => void {
  if (signal?.aborted) callback();
  if (!signal || signal.aborted) return () => {};
  const callbacks = callbacksBySignal.get(signal) ?? listenTo(signal);
  callbacks.add(callback);
  return () => callbacks.delete(callback);
}

function listenTo(signal: AbortSignal): Set<() => void> {
  const callbacks = new Set<() => void>();
  callbacksBySignal.set(signal, callbacks);
  const fire = (): void => {
    for (const callback of callbacks) callback();
  };
  signal.addEventListener("abort", fire, { once: true });
  return callbacks;
}

/** Waits for a time, or until one of the signals fires. It never rejects. */
export function sleep(ms: number, ...signals: (AbortSignal | undefined)[]): Promise<void> {
  if (signals.some((signal) => signal?.aborted)) return Promise.resolve();
  return new Promise((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      for (const unsubscribe of subscriptions) unsubscribe();
      resolve();
    };
    const timer = setTimeout(wake, Math.min(ms, longestTimerMs));
    const subscriptions = signals.map((signal) => onAbort(signal, wake));
  });
}

/** Node fires a longer timer at once. */
export const longestTimerMs: number = 2 ** 31 - 1;

export function abortedError(): KubeError {
  return new KubeError("Aborted", "the request was cancelled");
}
