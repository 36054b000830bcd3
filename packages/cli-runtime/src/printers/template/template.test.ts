import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { toJson, unwrap } from "@kubets/apimachinery";
import { findBinaries, hasControlPlane, run } from "@kubets/control-plane";
import fc from "fast-check";
import * as E from "fp-ts/lib/Either.js";
import { expect, test } from "vitest";
import { templatePrinter } from "./printer.js";

const object = {
  apiVersion: "a/v1",
  kind: "K",
  metadata: { name: "web", labels: { b: "2", a: "1" } },
  list: [{ name: "x" }, { name: "y", size: 1.5 }, null],
  big: 9007199254740993n,
  none: null,
  empty: {},
};
const render = (source, allowMissingKeys = true) =>
  E.flatMap(templatePrinter(source, allowMissingKeys), (printer) => printer.print(object));

const everyFeature = String.raw`{{1}} {{1.5}} {{0x10}} {{010}} {{1e3}} {{'a'}} {{"a\tb"}} {{true}} {{-3}}
a {{- 1 -}} b {{/* c */}} d {{- /* c */ -}} e
{{.big}} {{.a.b.c}} {{.none}} {{.empty}} {{.list}} {{(index .list 1).size}} {{(.metadata).name}}
{{and 1 0 2}} {{or 0 "" "x"}} {{not .nope}} {{and .nope (index .nope 1)}} {{1 | and 2}}
{{eq .kind "a" "K"}} {{ne 1 2}} {{lt .big 9007199254740994}} {{ge "b" "a"}} {{eq .nope "a"}} {{eq .none nil}}
{{len "é"}} {{index "abc" 1}} {{slice "abcd" 1 3}} {{slice .list 1 | len}} {{index .metadata "nope"}}
{{print 1 2 "a" 3 "b" "c" nil .nope}}|{{println 1 "a"}}
{{html "<a href=\"x\">&"}} {{js "<a>=&\"é\n\u2028"}} {{urlquery "a b&c/é~*"}} {{base64decode "w6k="}}
{{printf "%d %5d %-5d| %05d %+d %x %X %#x %o %b %c %q %U %.3d" 1 2 3 -4 5 255 255 255 8 5 65 65 65 7}}
{{printf "%10s %-10s| %.2s %q %x %5v %#v %t %T" "b" "c" "xyz" "é\n\"" "hi" "w" "x" true .big}}
{{printf "%f %.2f %8.3f %e %g %v %G %08.2f %.3g" 1.5 2.345 3.14159 12345.678 0.00001 1234567.5 1e-9 -1.5 3.14159}}
{{printf "%.1f %.0f %.0f %.1f %.1f" 0.25 2.5 3.5 3.0 0.45}} {{printf "%s %q" .metadata.labels .metadata.labels}}
{{printf "%d %s %s %v" "a" .big .nope .nope}} {{printf "%s %s" "a"}} {{printf "%s" "a" "b"}} {{printf "1%% %"}}
{{printf "%[2]s %[1]s" "a" "b"}} {{printf "%*d" 4 2}} {{"a" | printf "%s-%s" "b" | len}}
{{$x := 1}}{{range $k, $v := .metadata.labels}}{{$k}}={{$v}}{{$x = 2}}{{end}}{{$x}}{{range .nope}}a{{else}}b{{end}}
{{range $i := 5}}{{if eq $i 1}}{{continue}}{{else if eq $i 3}}{{break}}{{end}}{{$i}}{{end}}
{{with .empty}}a{{else with .kind}}{{.}}{{$.apiVersion}}{{end}}{{with $m := .metadata}}{{$m.name}}{{end}}
{{define "n"}}[{{.name}}]{{end}}{{template "n" .metadata}}{{block "b" .kind}}{{.}}{{end}}{{template "n"}}
{{exists . "list" 1 "size"}} {{exists . "list" 5}} {{exists . "kind" "a"}} {{exists .nope "a"}}
`;

test.skipIf(!hasControlPlane)("every feature renders as in kubectl", async () => {
  const folder = mkdtempSync(join(tmpdir(), "kubets-template-"));
  writeFileSync(join(folder, "template"), everyFeature);
  const args = ["label", "--local", "-f", "-", "absent-", "-o", "go-template-file=template"];
  const { stdout } = await run(join(findBinaries(), "kubectl"), args, {
    cwd: folder,
    stdin: toJson(object),
  });
  rmSync(folder, { recursive: true });
  expect(unwrap(render(everyFeature))).toBe(stdout);
});

test.each([
  ["\n{{range .list}}", /line 2: unexpected EOF/],
  ["{{end}}", /unexpected \{\{end\}\}/],
  ["{{$x}}", /undefined variable/],
  ["{{constructor}}", /not defined/],
  ["{{.my-key}}", /hyphen/],
  ["{{break}}", /outside/],
  ["\n\n{{.kind.a}}", /line 3: can't evaluate field a/],
  ["{{len 1 2}}", /wrong number of args/],
  [`{{${"(".repeat(10_000)}}}`, /nested more than 200/],
  ['{{define "a"}}{{template "a"}}{{end}}{{template "a"}}', /nested more than 200/],
  ['{{$s := "ab"}}{{range 99}}{{$s = print $s $s}}{{end}}', /more than 128 MiB/],
  ['{{printf "%999999999d" 1}}', /widths/],
])("a bad template is refused (%#)", (source, message) =>
  expect(render(source).left.message).toMatch(message),
);

test("a missing key can be an error", () => {
  expect(render("{{.constructor}}", false).left.message).toMatch(/no entry for key "constructor"/);
});

test("any text gives output or an error, and never throws", () => {
  const words = `if else end range with define template block break . .list .kind .none .a $ $x := = , | ( )
    1 -2 1.5 0x 1e 'a' "a" "%5.2v%*c%q" nil and eq lt len index slice printf js exists - /* */ }} {{`;
  const action = fc.array(fc.constantFrom(...words.split(/\s+/)), { maxLength: 4 });
  const template = fc.array(
    fc.oneof(
      action.map((each) => `{{${each.join(" ")}}}`),
      fc.constant("{{end}}"),
    ),
    { maxLength: 3 },
  );
  fc.assert(
    fc.property(template, (actions) => {
      const { left, right } = render(actions.join(""));
      return (
        typeof right === "string" ||
        /^error (parsing|executing) template: line 1: /.test(left.message)
      );
    }),
    { seed: 7, numRuns: 2000 * Number(process.env.KUBETS_SCALE ?? 1) },
  );
});
