import { match } from "@kubets/apiextensions";
import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";
import {
  type A,
  hostPattern,
  ipv4Pattern,
  type RecordSpec,
  type Srv,
  type Txt,
} from "../record.js";

// One line that a DNS server refuses takes the whole zone down. So all is checked here again: the
// CRD's bounds do not hold for an object that was stored before them.

/** The type and data of each resource record, or why there can be none. */
type Rendered = E.Either<string, string[]>;

const ipv4 = new RegExp(ipv4Pattern);
const host = new RegExp(hostPattern);

/** Leaves 63 of a name's 253 characters to the origin under which the zone is loaded. */
const maxNameLength = 189;
/** BIND refuses more records of one name and type. */
const maxRecords = 100;
const maxStringBytes = 255;
/** The records of one name must fit in a DNS message, with room for its header and question. */
const maxTextBytes = 64_800;
const recordOverheadBytes = 12;

/** The zone file's lines for one Record. They are ASCII, and no value can break out of its line. */
export function recordLines(name: string, spec: RecordSpec): E.Either<string, string> {
  if (!host.test(name) || name.length > maxNameLength) {
    return E.left(`the name may have ${maxNameLength} characters, in DNS labels of at most 63`);
  }
  return pipe(
    match(spec, { a: addresses, txt: texts, srv: service }),
    E.filterOrElse(
      ({ length }) => length > 0 && length <= maxRecords,
      () => `there must be between 1 and ${maxRecords} values`,
    ),
    E.map((records) => records.map((record) => `${name} IN ${record}\n`).join("")),
  );
}

export function isHostName(text: string): boolean {
  return host.test(text) && text.length <= 253;
}

export function absolute(name: string): string {
  return name.endsWith(".") ? name : `${name}.`;
}

function addresses({ ipAddresses }: A): Rendered {
  const bad = ipAddresses.findIndex((address) => !ipv4.test(address));
  if (bad >= 0) return E.left(`spec.a.ipAddresses[${bad}] is not an IPv4 address`);
  return E.right([...new Set(ipAddresses)].map((address) => `A ${address}`));
}

function texts({ value }: Txt): Rendered {
  const records = [...new Set(value)].map(splitBytes);
  const strings = records.flat();
  const bytes = strings.reduce(
    (sum, each) => sum + each.length + 1,
    records.length * recordOverheadBytes,
  );
  if (bytes > maxTextBytes) {
    return E.left(
      `spec.txt.value needs ${bytes} bytes in a DNS message, which has ${maxTextBytes}`,
    );
  }
  return E.right(records.map((record) => `TXT ${record.map(quote).join(" ")}`));
}

function service({ priority, weight, port, target }: Srv): Rendered {
  if ([priority, weight, port].some((number) => number < 0 || number > 65_535)) {
    return E.left("the port, priority and weight of spec.srv must be between 0 and 65535");
  }
  if (target !== "." && !isHostName(target)) return E.left("spec.srv.target is not a host name");
  return E.right([`SRV ${priority} ${weight} ${port} ${absolute(target)}`]);
}

/** The UTF-8 of a text in DNS strings, one character for each byte. An empty text is one string. */
function splitBytes(text: string): string[] {
  const bytes = Buffer.from(text).toString("latin1");
  return Array.from({ length: Math.ceil(bytes.length / maxStringBytes) || 1 }, (_, index) =>
    bytes.slice(index * maxStringBytes, (index + 1) * maxStringBytes),
  );
}

function quote(bytes: string): string {
  const escaped = bytes
    .replace(/["\\]/g, "\\$&")
    .replace(/[^ -~]/g, (byte) => `\\${String(byte.charCodeAt(0)).padStart(3, "0")}`);
  return `"${escaped}"`;
}
