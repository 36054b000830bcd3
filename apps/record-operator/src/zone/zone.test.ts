import { unwrap } from "@kubets/apimachinery";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { loadZone, requireCheckZone } from "../testing/check-zone.js";
import { planZone } from "./plan.js";
import { recordLines } from "./record-lines.js";
import { nextZoneFile, readZoneFile, zoneText } from "./zone-file.js";

const a = { a: { ipAddresses: ["192.0.2.1"] } };
const srv = (fields) => ({ srv: { port: 1, priority: 0, weight: 0, target: "a.test", ...fields } });
const longName = (length) => `${"x".repeat(63)}.`.repeat(4).slice(0, length);

/** The strings of a TXT record as BIND prints it, as bytes. */
function stringsOf(data) {
  const unescaped = (_, code, character) => character ?? String.fromCharCode(Number(code));
  return [...data.matchAll(/"((?:[^"\\]|\\.)*)"/g)].map(([, text]) =>
    Buffer.from(text.replace(/\\(?:(\d{3})|(.))/g, unescaped), "latin1"),
  );
}

describe("BIND", () => {
  it("reads any text back as it was, as one record, in strings of at most 255 bytes", async (context) => {
    requireCheckZone(context);
    const tricky = fc.constantFrom(
      '"',
      "\\",
      "\n",
      "\r",
      ";",
      "(",
      ")",
      "\0",
      "\\010",
      "$INCLUDE ",
      "😀",
    );
    const anyText = fc.string({
      unit: fc.oneof(tricky, fc.string({ unit: "binary" })),
      maxLength: 80,
      size: "max",
    });
    const edges = ["", "x".repeat(255), "x".repeat(256), `${"x".repeat(254)}\\"`];
    const values = [
      ...edges,
      ...fc.sample(anyText, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 300) }),
    ];
    const lines = values.map((value, index) =>
      unwrap(recordLines(`r${index}`, { txt: { value: [value] } })),
    );
    const loaded = await loadZone(zoneText(lines.join(""), 1, "ns.example.test"));
    expect(loaded).toHaveLength(values.length + 2);
    for (const [name, , data] of loaded.filter(([, type]) => type === "TXT")) {
      const strings = stringsOf(data);
      expect(Math.max(...strings.map(({ length }) => length))).toBeLessThanOrEqual(255);
      expect(Buffer.concat(strings).toString()).toBe(values[Number.parseInt(name.slice(1), 10)]);
    }
  });

  it.for([".", "example.test", `${"o".repeat(58)}.test`])(
    "loads the extremes under %s",
    async (origin, context) => {
      requireCheckZone(context);
      const full = Array.from({ length: 16 }, (_, index) => `${index}`.padEnd(4000, "x"));
      const specs = {
        [longName(189)]: a,
        in: srv({ target: "." }),
        300: srv({ port: 65_535 }),
        a: { txt: { value: full } },
      };
      const lines = Object.entries(specs).map(([name, spec]) => unwrap(recordLines(name, spec)));
      expect(await loadZone(zoneText(lines.join(""), 2 ** 32 - 1, undefined), origin)).toHaveLength(
        22,
      );
    },
  );
});

it.each([
  [longName(190), a],
  ["x".repeat(64), a],
  ["a", { a: { ipAddresses: ["192.0.2.1\nb IN A 192.0.2.2"] } }],
  ["a", { a: { ipAddresses: [] } }],
  ["a", srv({ target: "a.test.\nb IN A 192.0.2.2" })],
  ["a", srv({ port: 65_536 })],
  ["a", { txt: { value: ["😀".repeat(20_000)] } }],
])("refuses what would break the zone, whatever the CRD allowed: %#", (name, spec) => {
  expect(recordLines(name, spec)._tag).toBe("Left");
});

it("gives the room to the oldest records", () => {
  const records = ["2026", "2024", "2025"].map((creationTimestamp, index) => ({
    metadata: { name: `r${index}`, creationTimestamp },
    spec: a,
  }));
  const { lines, verdicts } = planZone(records, 36);
  expect(lines).toBe("r1 IN A 192.0.2.1\nr2 IN A 192.0.2.1\n");
  expect(verdicts.get(records[0]).reason).toBe("ZoneTooLarge");
});

describe("the serial", () => {
  const file = (lines, serial) => readZoneFile(zoneText(lines, serial, undefined));
  it.each([
    ["starts at the time", [], 1000],
    ["stays with the content", [file("same", 5)], 5],
    ["stays when an edit is undone", [file("edited", 5), file("same", 5)], 5],
    ["catches up with the time", [file("old", 5)], 1000],
    ["rises within one second", [file("old", 1000)], 1001],
    ["passes a serial that someone raised", [file("edited", 7000), file("same", 5)], 7001],
    ["wraps around", [file("old", 2 ** 32 - 1)], 1000],
  ])("%s", (_, earlier, serial) => {
    const render = (number) => zoneText("same", number, undefined);
    expect(nextZoneFile(render, earlier, 1_000_000)).toEqual(file("same", serial));
  });
});
