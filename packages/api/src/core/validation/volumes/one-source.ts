import type { FieldChecks } from "../../../checks/combinators.js";
import type { Check } from "../../../checks/field.js";

/** What the server calls a source where that is not its name on the wire. */
export type Aliases = Readonly<Record<string, string>>;

/** Exactly one of the sources has to be set. The first in `order` that is gets checked. */
export function oneSource<A>(
  order: readonly (keyof NoInfer<A> & string)[],
  checks: NoInfer<FieldChecks<A>>,
  aliases: { readonly checked: Aliases; readonly surplus: Aliases },
): Check<A> {
  return (field) => {
    const [first, ...others] = order.filter((key) => field.value?.[key] !== undefined);
    if (first === undefined) field.required("must specify a volume type");
    else checks[first]?.(field.at(first, aliases.checked[first]));
    for (const other of others) {
      field.at(other, aliases.surplus[other]).forbidden("may not specify more than 1 volume type");
    }
  };
}
