import * as E from "fp-ts/lib/Either.js";
import { KubeError, type SourceLocation } from "../errors/kube-error.js";
import { limits } from "./limits.js";

/** The text of one input, and the means to name a place in it. */
export class SourceText {
  readonly file: string;
  readonly text: string;
  private lineStarts: Uint32Array | undefined;

  constructor(file: string, text: string) {
    this.file = file;
    this.text = text;
  }

  locationAt(offset: number): SourceLocation {
    this.lineStarts ??= findLineStarts(this.text);
    const starts = this.lineStarts;
    let low = 0;
    for (let high = starts.length - 1; low < high; ) {
      const middle = (low + high + 1) >>> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { file: this.file, line: low + 1, column: offset - (starts[low] ?? 0) + 1 };
  }

  errorAt(message: string, offset: number): KubeError {
    return new KubeError("Parse", message, { location: this.locationAt(offset) });
  }
}

function findLineStarts(text: string): Uint32Array {
  let count = 1;
  for (let at = text.indexOf("\n"); at !== -1; at = text.indexOf("\n", at + 1)) count++;
  const starts = new Uint32Array(count);
  for (let line = 1, at = -1; line < count; line++) {
    at = text.indexOf("\n", at + 1);
    starts[line] = at + 1;
  }
  return starts;
}

/** Decodes UTF-8, or UTF-16 with a byte order mark. */
export function readSourceText(
  input: string | Uint8Array,
  file: string,
): E.Either<KubeError, SourceText> {
  if (input.length > limits.inputSize) {
    const message = `the input is larger than ${limits.inputSize / 2 ** 20} MiB`;
    return E.left(new KubeError("Parse", message, { location: { file } }));
  }
  // As in kubectl, bytes that are not UTF-8 become U+FFFD.
  const text =
    typeof input === "string"
      ? input.replace(/^\uFEFF/, "")
      : new TextDecoder(encodingOf(input)).decode(input);
  // Lines are counted by LF, so a file whose lines end in CR alone gets that instead.
  return E.right(new SourceText(file, text.includes("\n") ? text : text.replaceAll("\r", "\n")));
}

function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  return bytes[0] === 0xfe && bytes[1] === 0xff ? "utf-16be" : "utf-8";
}
