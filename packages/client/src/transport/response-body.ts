import type { Readable } from "node:stream";
import { zlib } from "../builtins.js";
import type { IncomingResponse } from "./exchange.js";
import { textOfPieces } from "./raw-bytes.js";

/** More than this of an error's body is dropped. */
const maxErrorLength = 16 * 2 ** 20;
/** A shorter secret is left, since it would also match ordinary words. */
const shortestSecret = 8;

/** The text of a body as it arrives. It throws if the body was cut off. */
export async function* textOf(response: IncomingResponse): AsyncGenerator<string> {
  const { bytes, headers } = response;
  try {
    yield* textOfPieces(headers["content-encoding"] === "gzip" ? gunzip(bytes) : bytes);
    if (!response.isComplete()) throw new Error("the connection closed");
  } finally {
    if (!bytes.readableEnded) bytes.destroy();
  }
}

function gunzip(bytes: Readable): Readable {
  const { pipeline } = process.getBuiltinModule("node:stream");
  // A failure reaches the reader, because the pipeline destroys its last stream with it.
  return pipeline(bytes, zlib().createGunzip({ chunkSize: 2 ** 16 }), () => {});
}

/** An error's body without the credential, which a gateway's error page may echo. */
export async function* withoutSecret(
  body: AsyncIterable<string>,
  authorization: string,
): AsyncGenerator<string> {
  let text = "";
  for await (const piece of body) {
    text += piece;
    if (text.length > maxErrorLength) break;
  }
  const secret = authorization.slice(authorization.indexOf(" ") + 1);
  yield secret.length < shortestSecret ? text : text.replaceAll(secret, "(hidden)");
}
