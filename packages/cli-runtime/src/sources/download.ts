import { setTimeout as sleep } from "node:timers/promises";
import { KubeError } from "@kubets/apimachinery";
import { toKubeError } from "@kubets/apimachinery/internal";
import * as E from "fp-ts/lib/Either.js";

const attempts = 3;
const retryDelayMs = 1000;
const timeoutMs = 120_000;

export function isUrl(path: string): boolean {
  return /^https?:\/\//.test(path);
}

/** A URL fit for messages: its user, password and query may be secrets. */
export function displayUrl(url: string): string {
  return url.replace(/\/\/[^/]*@/, "//").replace(/[?#].*/s, "");
}

/** Fetches a manifest. The cluster's credentials play no part in it. */
export async function download(
  url: string,
  signal: AbortSignal | undefined,
): Promise<E.Either<KubeError, Uint8Array>> {
  for (let attempt = 1; ; attempt++) {
    const outcome = await tryOnce(url, signal);
    if (outcome instanceof Uint8Array) return E.right(outcome);
    if (attempt === attempts || outcome.final || signal?.aborted) {
      const message = `unable to read URL ${JSON.stringify(displayUrl(url))}, ${outcome.cause}`;
      return E.left(new KubeError(signal?.aborted ? "Aborted" : "Io", message));
    }
    await sleep(retryDelayMs);
  }
}

async function tryOnce(
  text: string,
  signal: AbortSignal | undefined,
): Promise<Uint8Array | { cause: string; final: boolean }> {
  if (!URL.canParse(text)) return { cause: "it is not a valid URL", final: true };
  const url = new URL(text);
  try {
    const login = decodeURIComponent(`${url.username}:${url.password}`);
    url.username = url.password = "";
    const response = await fetch(url, {
      headers:
        login === ":" ? {} : { authorization: `Basic ${Buffer.from(login).toString("base64")}` },
      signal: AbortSignal.any([AbortSignal.timeout(timeoutMs), ...(signal ? [signal] : [])]),
    });
    if (response.status === 200) return new Uint8Array(await response.arrayBuffer());
    await response.body?.cancel();
    const { status, statusText } = response;
    return {
      cause: `server reported ${status} ${statusText}, status code=${status}`,
      final: status < 500,
    };
  } catch (thrown) {
    const cause = thrown instanceof Error && thrown.cause ? thrown.cause : thrown;
    return { cause: toKubeError(cause).message, final: false };
  }
}
