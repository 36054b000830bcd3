import { type KindDefaults, onCopy } from "../defaulting/on-copy.js";
import { inheritDefaults } from "../installing/inherited-defaults.js";
import { zeroSharesAnnotation } from "./conversion/priority-level.js";
import * as v1 from "./v1.gen.js";
import * as v1beta1 from "./v1beta1.gen.js";
import * as v1beta2 from "./v1beta2.gen.js";
import * as v1beta3 from "./v1beta3.gen.js";

const defaultShares = 30;

function fillFlowSchema({ spec }: v1.FlowSchema): void {
  if (spec) spec.matchingPrecedence ||= 1000;
}

function fillCommon({ spec }: v1.PriorityLevelConfiguration): void {
  const { exempt, limited } = spec ?? {};
  if (exempt) exempt.nominalConcurrencyShares ??= 0;
  for (const part of [exempt, limited]) if (part) part.lendablePercent ??= 0;
  const queuing = limited?.limitResponse?.queuing;
  if (!queuing) return;
  queuing.handSize ||= 8;
  queuing.queues ||= 64;
  queuing.queueLengthLimit ||= 50;
}

function fillShares({ spec }: v1.PriorityLevelConfiguration): void {
  if (spec?.limited) spec.limited.nominalConcurrencyShares ??= defaultShares;
}

function fillBetaShares({ metadata, spec }: v1beta3.PriorityLevelConfiguration): void {
  const keepsZero = metadata?.annotations?.[zeroSharesAnnotation] !== undefined;
  if (spec?.limited) spec.limited.nominalConcurrencyShares ||= keepsZero ? 0 : defaultShares;
}

function fillAssuredShares({ spec }: v1beta1.PriorityLevelConfiguration): void {
  if (spec?.limited) spec.limited.assuredConcurrencyShares ||= defaultShares;
}

const common: readonly KindDefaults[] = [
  { codec: v1.FlowSchema, apply: onCopy(fillFlowSchema) },
  { codec: v1.PriorityLevelConfiguration, apply: onCopy(fillCommon) },
];

const shares: readonly KindDefaults[] = [
  { codec: v1.PriorityLevelConfiguration, apply: onCopy(fillShares) },
  { codec: v1beta3.PriorityLevelConfiguration, apply: onCopy(fillBetaShares) },
  { codec: v1beta2.PriorityLevelConfiguration, apply: onCopy(fillAssuredShares) },
  { codec: v1beta1.PriorityLevelConfiguration, apply: onCopy(fillAssuredShares) },
];

export const versionDefaults: readonly KindDefaults[] = [v1, v1beta3, v1beta2, v1beta1].flatMap(
  (version) => inheritDefaults(version, common, shares),
);
