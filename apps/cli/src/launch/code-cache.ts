import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { crc32 } from "node:zlib";

/** V8's compiled code for the program, and which of the program's chunks had run when it was made. */
export interface CodeCache {
  readonly code: Buffer;
  readonly chunks: ReadonlySet<string>;
}

// A file is a checksum, a line of chunk names, and the code. V8 itself checks neither that the code
// is whole nor that it is for this source, so the checksum covers the build's id too.
const checksumBytes = 4;

export function readCodeCache(file: string, buildId: string): CodeCache | undefined {
  try {
    const bytes = readFileSync(file);
    const content = bytes.subarray(checksumBytes);
    if (bytes.readUInt32BE() !== crc32(content, crc32(buildId))) return undefined;
    const lineEnd = content.indexOf("\n");
    const chunks = new Set(content.toString("latin1", 0, lineEnd).split(" "));
    return { chunks, code: content.subarray(lineEnd + 1) };
  } catch {
    return undefined;
  }
}

/** A cache that cannot be written only costs time, so no failure is reported. */
export function writeCodeCache(file: string, buildId: string, { code, chunks }: CodeCache): void {
  const content = Buffer.concat([Buffer.from(`${[...chunks].join(" ")}\n`), code]);
  const checksum = Buffer.alloc(checksumBytes);
  checksum.writeUInt32BE(crc32(content, crc32(buildId)));
  const temporary = `${file}.${process.pid}`;
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    try {
      writeFileSync(temporary, Buffer.concat([checksum, content]), { mode: 0o600 });
      renameSync(temporary, file);
    } finally {
      rmSync(temporary, { force: true });
    }
  } catch {}
}
