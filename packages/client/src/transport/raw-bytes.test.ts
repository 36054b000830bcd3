import { Readable } from "node:stream";
import { unwrap } from "@kubets/apimachinery";
import fc from "fast-check";
import { expect, test } from "vitest";
import { startMock } from "../testing/mock-server.js";
import { bytesOf, textOfPieces } from "./raw-bytes.js";

async function inPieces(bytes, size) {
  const pieces = Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) =>
    bytes.subarray(index * size, (index + 1) * size),
  );
  return (await Readable.from(textOfPieces(Readable.from(pieces))).toArray()).join("");
}

const size = fc.integer({ min: 1, max: 9 });

test("text reads the same wherever it is cut, and beside a stray byte", () =>
  fc.assert(
    fc.asyncProperty(fc.string({ unit: "binary" }), size, async (text, size) => {
      const bytes = Buffer.concat([Buffer.from(text), Buffer.of(0xff)]);
      expect(await inPieces(bytes, size)).toBe(`${text}\udcff`);
    }),
    { seed: 1 },
  ));

test("any bytes come back whole", () =>
  fc.assert(
    fc.asyncProperty(fc.uint8Array({ size: "large" }), size, async (array, size) => {
      const bytes = Buffer.from(array);
      expect(bytesOf(await inPieces(bytes, size))).toEqual(bytes);
    }),
    { seed: 1 },
  ));

test("an answer that is not UTF-8 loses nothing", async () => {
  const bytes = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte));
  const mock = await startMock((_, response) => response.end(bytes));
  const { text } = unwrap(await (await mock.client()).request({ path: "/binary" }));
  expect(bytesOf(text)).toEqual(bytes);
});
