import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { decode, groupVersionKindOf, unwrap } from "@kubets/apimachinery";
import { corpus } from "@kubets/control-plane";
import { describe, expect, it } from "vitest";
import { loadKindCodec } from "./load-kind-codec.js";

describe.skipIf(!corpus)("upstream's fixtures", () => {
  it("decode strictly and encode back unchanged", async () => {
    const folder = join(corpus, "api-fixtures");
    let count = 0;
    for (const file of readdirSync(folder)) {
      const text = readFileSync(join(folder, file), "utf8");
      const codec = await loadKindCodec(
        groupVersionKindOf({ apiVersion: "", ...JSON.parse(text) }),
      );
      if (!codec) continue;
      const decoded = unwrap(decode(codec, JSON.parse(text), { strict: true }));
      expect(codec.encode(decoded), file).toStrictEqual(JSON.parse(text));
      count++;
    }
    expect(count).toBeGreaterThan(65);
  });
});
