import { addAbortSignal, Readable } from "node:stream";
import { inputLimits } from "@kubets/apimachinery/internal";

/** All the bytes of a stream. It throws when the signal fires, or past the size that can be parsed. */
export async function readStream(
  source: AsyncIterable<string | Uint8Array>,
  signal: AbortSignal | undefined,
): Promise<Uint8Array> {
  // Only destroying a stream ends a read that waits, and lets the process end.
  const stream = source instanceof Readable ? source : Readable.from(source);
  if (signal) addAbortSignal(signal, stream);
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    const bytes: Uint8Array = typeof chunk === "string" ? Buffer.from(chunk) : chunk;
    chunks.push(bytes);
    size += bytes.length;
    if (size > inputLimits.inputSize) {
      throw new RangeError(`the input is larger than ${inputLimits.inputSize / 2 ** 20} MiB`);
    }
  }
  return Buffer.concat(chunks);
}
