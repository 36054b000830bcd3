const { isUtf8 } = process.getBuiltinModule("node:buffer");

// Text carries a byte that is not UTF-8 as the lone surrogate U+DC00 plus that byte.
const offset = 0xdc00;
const carriedBytes = /([\udc80-\udcff]+)/u;
const possibleCharacter =
  /[\xc0-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf7][\x80-\xbf]{3}|[\x80-\xff]/g;
const unfinishedCharacter = /([\xc0-\xdf]|[\xe0-\xef][\x80-\xbf]?|[\xf0-\xf7][\x80-\xbf]{0,2})$/;

/** Text from which {@link bytesOf} gives the same bytes back, whether they are UTF-8 or not. */
export function textOfBytes(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  const carry = (byte: string): string => String.fromCharCode(offset + byte.charCodeAt(0));
  return bytes.toString("latin1").replace(possibleCharacter, (run) => {
    const character = Buffer.from(run, "latin1");
    return isUtf8(character) ? character.toString() : Array.from(run, carry).join("");
  });
}

/** {@link textOfBytes} for a stream, whose pieces may end inside a character. */
export async function* textOfPieces(pieces: AsyncIterable<Buffer>): AsyncGenerator<string> {
  let held: Buffer = Buffer.alloc(0);
  for await (const piece of pieces) {
    const bytes = held.length > 0 ? Buffer.concat([held, piece]) : piece;
    const tail = bytes.toString("latin1", Math.max(0, bytes.length - 3));
    const end = bytes.length - (unfinishedCharacter.exec(tail)?.[0].length ?? 0);
    held = bytes.subarray(end);
    if (end > 0) yield textOfBytes(bytes.subarray(0, end));
  }
  if (held.length > 0) yield textOfBytes(held);
}

export function bytesOf(text: string): Buffer {
  // Latin-1 keeps the low byte of each code unit.
  const pieces = text.split(carriedBytes);
  return Buffer.concat(
    pieces.map((piece, index) => Buffer.from(piece, index % 2 ? "latin1" : "utf8")),
  );
}

/** What to hand a stream: the text itself, unless it carries bytes. */
export function writable(chunk: string | Uint8Array): string | Uint8Array {
  return typeof chunk === "string" && carriedBytes.test(chunk) ? bytesOf(chunk) : chunk;
}
