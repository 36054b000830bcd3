import { unwrap } from "@kubets/apimachinery";
import { writable } from "@kubets/client/internal";
import { expect, test } from "vitest";
import { createPrinter } from "../create-printer.js";

test("base64decode gives a stream the very bytes, beside text", () => {
  const bytes = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte));
  const output = "go-template=💀{{.k | base64decode}}é{{.k | base64decode | len}}";
  const text = unwrap(unwrap(createPrinter({ output })).print({ k: bytes.toString("base64") }));
  expect(writable(text)).toEqual(Buffer.concat([Buffer.from("💀"), bytes, Buffer.from("é256")]));
});

test("text stays text", () => {
  expect(writable("💀é")).toBe("💀é");
});
