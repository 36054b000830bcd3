/** One field of a Go struct, as `reflect` describes it. */
export interface GoField {
  readonly tag: string;
  readonly type: GoType;
}

export interface GoType {
  /** Such as `v1.Time` or `[]string`. */
  readonly name: string;
  readonly kind: "struct" | "pointer" | "collection" | "scalar";
  /** Empty for all but structs. */
  fields(): GoField[];
  /** What a pointer points at. */
  target(): GoType;
}

export interface GoStruct extends GoType {
  readonly importPath: string;
}

// The layout of Go's run-time type records on 64-bit machines.
const at = {
  flags: 20,
  kind: 23,
  name: 40,
  target: 48,
  fields: 56,
  fieldCount: 64,
  importPath: 80,
};
const namedStructSize = 96;
const fieldSize = 24;
const hasExtraStar = 2;
const kinds: ReadonlyMap<number, GoType["kind"]> = new Map([
  [21, "collection"],
  [22, "pointer"],
  [23, "collection"],
  [25, "struct"],
]);

/** The named structs of a 64-bit Linux Go program, from the records that `reflect` reads. */
export function readGoStructs(program: Buffer): GoStruct[] {
  const section = typeSection(program);
  const pointer = (offset: number): number =>
    Number(program.readBigUInt64LE(offset)) - section.address + section.offset;
  const nameAt = (offset: number): string =>
    readText(program, section.offset + program.readInt32LE(offset) + 1).text;
  const kindOf = (record: number): GoType["kind"] =>
    kinds.get(program.readUInt8(record + at.kind) & 31) ?? "scalar";

  const readField = (offset: number): GoField => {
    const hasTag = program.readUInt8(pointer(offset)) & 2;
    const name = readText(program, pointer(offset) + 1);
    const tag = hasTag ? readText(program, name.end).text : "";
    return { tag, type: readType(pointer(offset + 8)) };
  };
  const readType = (record: number): GoType => ({
    name: nameAt(record + at.name).slice(program.readUInt8(record + at.flags) & hasExtraStar && 1),
    kind: kindOf(record),
    target: () => readType(pointer(record + at.target)),
    fields: () =>
      Array.from(
        { length: kindOf(record) === "struct" ? program.readUInt32LE(record + at.fieldCount) : 0 },
        (_, index) => readField(pointer(record + at.fields) + index * fieldSize),
      ),
  });

  const structs: GoStruct[] = [];
  const last = section.offset + section.size - namedStructSize;
  for (let record = section.offset; record < last; record += 8) {
    // A named struct's fields directly follow its record, which no other data imitates.
    if (kindOf(record) === "struct" && pointer(record + at.fields) === record + namedStructSize) {
      structs.push({ ...readType(record), importPath: nameAt(record + at.importPath) });
    }
  }
  return structs;
}

/** A string that follows its length as a varint. */
function readText(program: Buffer, offset: number): { text: string; end: number } {
  const first = program.readUInt8(offset);
  const length = first < 128 ? first : (first & 127) + (program.readUInt8(offset + 1) << 7);
  const start = offset + (first < 128 ? 1 : 2);
  return { text: program.toString("utf8", start, start + length), end: start + length };
}

function typeSection(program: Buffer): { address: number; offset: number; size: number } {
  if (program.toString("latin1", 0, 6) !== "\x7fELF\x02\x01") {
    throw new Error("Go's field types can only be read from a 64-bit Linux kube-apiserver.");
  }
  const read = (offset: number): number => Number(program.readBigUInt64LE(offset));
  const headers = Array.from({ length: program.readUInt16LE(60) }, (_, i) => read(40) + i * 64);
  const names = read((headers[program.readUInt16LE(62)] ?? 0) + 24);
  const find = (name: string): number | undefined =>
    headers.find((header) => {
      const start = names + program.readUInt32LE(header);
      return program.toString("latin1", start, program.indexOf(0, start)) === name;
    });
  const header = find(".data.rel.ro") ?? find(".rodata");
  if (header === undefined) throw new Error("The program has no section of Go types.");
  return { address: read(header + 16), offset: read(header + 24), size: read(header + 32) };
}
