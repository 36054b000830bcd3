import {
  type CelType,
  dynType,
  listType,
  mapType,
  nullableType,
  optionalType,
  simpleType,
  typeOfType,
} from "../types/type.js";
import { conversions } from "./conversions.js";
import { listFunctions, setFunctions } from "./lists.js";
import { namedFormatFunctions } from "./named-formats.js";
import { addressFunctions, urlFunctions } from "./network.js";
import { operators } from "./operators.js";
import { optionalFunctions } from "./optionals.js";
import { type Overload, ordered } from "./overload.js";
import { quantityFunctions } from "./quantity.js";
import { regexFunctions } from "./regex.js";
import { semverFunctions } from "./semver.js";
import { stringFunctions } from "./strings.js";
import { timeFunctions } from "./time.js";

const libraries: readonly (() => Overload[])[] = [
  ...[operators, conversions, timeFunctions, optionalFunctions, stringFunctions, regexFunctions],
  ...[listFunctions, setFunctions, urlFunctions, addressFunctions, quantityFunctions],
  ...[semverFunctions, namedFormatFunctions],
];

let catalog: Map<string, Overload[]> | undefined;

/** Every signature of a function. The table is built when the first rule is compiled. */
export function overloadsOf(name: string): readonly Overload[] | undefined {
  if (!catalog) {
    catalog = new Map();
    for (const overload of libraries.flatMap((library) => library())) {
      catalog.set(overload.name, [...(catalog.get(overload.name) ?? []), overload]);
    }
  }
  return catalog.get(name);
}

const namedTypes: readonly CelType[] = [
  ...ordered.map(({ type }) => type),
  ...[listType(dynType), mapType(dynType, dynType), optionalType(dynType), typeOfType(dynType)],
  ...[simpleType("null_type"), nullableType("net.IP"), nullableType("net.CIDR")],
];

/** The type that an identifier such as `int` or `net.IP` stands for. */
export function typeNamed(name: string): CelType | undefined {
  return namedTypes.find((type) => type.name === name);
}
