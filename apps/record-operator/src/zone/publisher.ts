import { ConfigMap } from "@kubets/api/core/v1";
import { isConflict, isNotFound, type KubeError } from "@kubets/apimachinery";
import type { Client, ResourceClient } from "@kubets/client";
import * as E from "fp-ts/lib/Either.js";
import type { DnsRecord } from "../record.js";
import { planZone, published, type Verdict, type ZonePlan } from "./plan.js";
import { nextZoneFile, readZoneFile, type ZoneFile, zoneText } from "./zone-file.js";

export const zoneName: string = "dns-zone";
const zoneKey = "db.zone";
export const operatorName: string = "record-operator";

const managedBy = "app.kubernetes.io/managed-by";
const configMapBytes = 2 ** 20;
const longestSerial = 2 ** 32 - 1;

/** What is now known of each Record, and the error that calls for another try, if any. */
export interface Publication {
  readonly verdicts: ZonePlan["verdicts"];
  readonly error?: KubeError;
}

/** Writes each namespace's zone to its ConfigMap, when it differs from what is there. */
export class ZonePublisher {
  readonly #configMaps: ResourceClient<ConfigMap>;
  readonly #nameServer: string | undefined;
  /** So that a ConfigMap that was deleted or edited comes back with the serial that it had. */
  readonly #lastPublished = new Map<string, ZoneFile>();

  constructor(client: Client, nameServer: string | undefined) {
    this.#configMaps = client.resource(ConfigMap);
    this.#nameServer = nameServer;
  }

  async publish(
    namespace: string,
    records: readonly DnsRecord[],
    signal: AbortSignal,
  ): Promise<Publication> {
    // Not from a cache, which may lag behind the last write and its serial.
    const found = await this.#configMaps.get(zoneName, { namespace, signal });
    if (E.isLeft(found) && !isNotFound(found.left))
      return { verdicts: new Map(), error: found.left };
    const stored = E.isRight(found) ? found.right : undefined;
    const isOurs = stored?.metadata?.labels?.[managedBy] === operatorName;
    if (records.length === 0 && !isOurs) {
      this.#lastPublished.delete(namespace);
      return { verdicts: new Map() };
    }

    const header = zoneText("", longestSerial, this.#nameServer);
    const plan = planZone(records, configMapBytes - header.length - bytesOfOtherKeys(stored));
    const storedText = stored?.data?.[zoneKey];
    const file = nextZoneFile(
      (serial) => zoneText(plan.lines, serial, this.#nameServer),
      [readZoneFile(storedText), this.#lastPublished.get(namespace)],
    );
    if (file.text !== storedText || !isOurs) {
      const written = await this.#write(namespace, file, stored, signal);
      if (E.isLeft(written)) return refusal(plan, written.left);
    }
    this.#lastPublished.set(namespace, file);
    return plan;
  }

  /** Server-side apply keeps other writers' keys, and lets RBAC limit even creation to one name. */
  #write(
    namespace: string,
    { text }: ZoneFile,
    stored: ConfigMap | undefined,
    signal: AbortSignal,
  ): Promise<E.Either<KubeError, ConfigMap>> {
    const resourceVersion = stored?.metadata?.resourceVersion;
    const body: ConfigMap = {
      apiVersion: "v1",
      kind: "ConfigMap",
      metadata: { name: zoneName, resourceVersion, labels: { [managedBy]: operatorName } },
      data: { [zoneKey]: text },
    };
    const options = { namespace, signal, fieldManager: operatorName, force: true };
    return this.#configMaps.patch(zoneName, { type: "apply", body }, options);
  }
}

function bytesOfOtherKeys({ data = {}, binaryData = {} }: Partial<ConfigMap> = {}): number {
  const texts = Object.entries(data).filter(([key]) => key !== zoneKey);
  return [
    ...texts.map(([, text]) => Buffer.byteLength(text)),
    ...Object.values(binaryData).map((encoded) => Buffer.byteLength(encoded, "base64")),
  ].reduce((sum, bytes) => sum + bytes, 0);
}

/** A refusal that will last, such as a quota's, is put on the Records that still wait for a verdict. */
function refusal({ verdicts }: ZonePlan, error: KubeError): Publication {
  const code = error.status?.code ?? 0;
  const willLast = code >= 400 && code < 500 && code !== 429 && !isConflict(error);
  const failed: Verdict = { status: "False", reason: "WriteRefused", message: error.message };
  const waiting = [...verdicts].filter(([record]) => willLast && !isInZone(record));
  return {
    verdicts: new Map(
      waiting.map(([record, verdict]) => [record, verdict === published ? failed : verdict]),
    ),
    error,
  };
}

function isInZone({ metadata, status }: DnsRecord): boolean {
  return (status?.conditions ?? []).some(
    ({ reason, observedGeneration }) =>
      reason === published.reason && observedGeneration === metadata?.generation,
  );
}
