import type { JsonValue } from "../../json/value.js";
import { Budget, BudgetFault, ReadFault } from "../limits.js";
import type { Place } from "../places.js";
import { PlaceComposer, ValueComposer } from "./compose.js";
import { blameForeignSyntax } from "./explain-fault.js";
import { readSimpleYaml } from "./read-simple.js";
import { parseSyntax } from "./syntax.js";

/** Something that is read as kubectl reads it, and probably not as its author meant. */
interface Surprise {
  readonly message: string;
  readonly offset: number;
}

/** One YAML document as data. */
export interface YamlDocument {
  readonly value: JsonValue;
  readonly surprises: readonly Surprise[];
}

/** Reads one document. It throws a {@link ReadFault}. */
export function readYaml(text: string, budget: Budget): YamlDocument {
  const simple = readSimpleYaml(text);
  if (!simple) return readAnyYaml(text, budget);
  budget.spend(simple.count, 0);
  return { value: simple.value, surprises: [] };
}

/** Like {@link readYaml}, always through js-yaml. */
export function readAnyYaml(text: string, budget: Budget): YamlDocument {
  const composer = new ValueComposer(text, budget);
  try {
    const value = composer.value(parseSyntax(text, composer));
    const surprises = [...composer.surprises].map(([offset, message]) => ({ offset, message }));
    return { value, surprises: surprises.sort((a, b) => a.offset - b.offset) };
  } catch (thrown) {
    const isSyntax = thrown instanceof ReadFault && !(thrown instanceof BudgetFault);
    throw isSyntax ? blameForeignSyntax(text, thrown) : thrown;
  }
}

/** Reads a YAML or JSON document again, for its positions. */
export function readPlaces(text: string): Place | undefined {
  const composer = new PlaceComposer(text, new Budget());
  try {
    const root = parseSyntax(text, composer);
    return composer.place(root, root);
  } catch (thrown) {
    if (thrown instanceof ReadFault) return undefined;
    throw thrown;
  }
}
