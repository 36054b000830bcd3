import { type CostRule, capped, type Size, scan, sizeOf } from "./rules.js";

export const containsCost: CostRule = {
  estimate: (call) => ({ cost: scan(call.size(0).max) * scan(call.size(1).max) }),
  actual: ([text, part]) => scan(sizeOf(text)) * scan(sizeOf(part)),
};

/** The server estimates by the prefix, but charges by the text. */
export const prefixCost: CostRule = {
  estimate: (call) => ({ cost: scan(call.size(1).max) }),
  actual: ([text]) => scan(sizeOf(text)),
};

const readsAndWrites: CostRule = { actual: ([text]) => scan(sizeOf(text) * 2), byName: true };

export const replaceCost: CostRule = {
  ...readsAndWrites,
  estimate(call) {
    const [text, old, replacement] = [call.size(0), call.size(1), call.size(2)];
    const size: Size = {
      min: replacedLength(text.min, old.max, replacement.min, old.max <= replacement.min),
      max: replacedLength(text.max, old.min, replacement.max, replacement.max <= old.min),
    };
    return { cost: scan(text.max * 2), size };
  },
};

/** The length after as many replacements as fit, unless leaving the text alone is the extreme. */
function replacedLength(text: number, old: number, replacement: number, alone: boolean): number {
  if (old === 0) return capped((text + 1) * replacement + text);
  return alone ? text : capped(Math.ceil(text / old) * replacement);
}

export const splitCost: CostRule = {
  ...readsAndWrites,
  estimate(call) {
    const limit = call.args[2];
    const stated =
      limit?.kind === "literal" && typeof limit.value === "bigint" ? limit.value : null;
    const max = stated === null ? call.size(0).max : Number(BigInt.asUintN(64, stated));
    return { cost: scan(call.size(0).max * 2), size: { min: 0, max } };
  },
};

export const joinCost: CostRule = {
  estimate(call) {
    const length = (end: keyof Size): number => {
      const count = call.size(0)[end];
      const item = call.args[0]?.type?.params.length ? call.itemSize(0)[end] : 0;
      const separator = call.args.length > 1 ? call.size(1)[end] : 0;
      return capped(count * item + Math.max(0, count - 1) * separator);
    };
    return { cost: scan(length("max")), size: { min: length("min"), max: length("max") } };
  },
  actual: (_, result) => scan(sizeOf(result) * 2),
  byName: true,
};
