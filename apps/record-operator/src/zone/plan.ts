import type { ConditionUpdate } from "@kubets/controller";
import * as E from "fp-ts/lib/Either.js";
import type { DnsRecord } from "../record.js";
import { recordLines } from "./record-lines.js";

/** What a Record's `Ready` condition should say. */
export type Verdict = Pick<ConditionUpdate, "status" | "reason" | "message">;

/** The lines of one zone, and what became of each Record. */
export interface ZonePlan {
  readonly lines: string;
  readonly verdicts: ReadonlyMap<DnsRecord, Verdict>;
}

export const published: Verdict = {
  status: "True",
  reason: "Published",
  message: "The record is in the ConfigMap dns-zone.",
};

const tooLarge: Verdict = {
  status: "False",
  reason: "ZoneTooLarge",
  message: "The zone has outgrown the 1 MiB that a ConfigMap holds, so this record is left out.",
};

/** Fills a zone with the oldest Records first, so that a new one never pushes an old one out. */
export function planZone(records: readonly DnsRecord[], roomBytes: number): ZonePlan {
  const verdicts = new Map<DnsRecord, Verdict>();
  const included: string[] = [];
  let room = roomBytes;
  for (const record of records.toSorted(byAge)) {
    const lines = recordLines(record.metadata?.name ?? "", record.spec);
    if (E.isLeft(lines)) {
      verdicts.set(record, { status: "False", reason: "InvalidRecord", message: lines.left });
    } else if (lines.right.length > room) {
      verdicts.set(record, tooLarge);
    } else {
      verdicts.set(record, published);
      included.push(lines.right);
      room -= lines.right.length;
    }
  }
  return { lines: included.sort().join(""), verdicts };
}

function byAge({ metadata: left }: DnsRecord, { metadata: right }: DnsRecord): number {
  return (
    compare(left?.creationTimestamp, right?.creationTimestamp) || compare(left?.name, right?.name)
  );
}

function compare(left = "", right = ""): number {
  return left < right ? -1 : Number(left > right);
}
