import { fieldError, type Schema } from "@kubets/apimachinery";
import { formatTest, recognizedFormat } from "./formats.js";
import { compilePattern } from "./patterns.js";
import { notOfType } from "./types.js";
import { breach, type Verdict } from "./verdict.js";

/** Checks length, `pattern` and `format`. Of the first two, only one fault is reported. */
export function checkString(schema: Schema, text: string, path: string, verdict: Verdict): void {
  const { minLength, maxLength, pattern } = schema;
  const { errors } = verdict;
  const length = minLength === undefined && maxLength === undefined ? 0 : codePoints(text);
  verdict.score += 1;
  if (maxLength !== undefined && length > maxLength) {
    errors.push(fieldError.tooLong(path, Number(maxLength)));
  } else if (minLength !== undefined && length < minLength) {
    errors.push(breach(path, text, `should be at least ${minLength} chars long`));
  } else if (pattern) {
    const compiled = compilePattern(schema);
    if (compiled._tag === "Left") {
      const detail = `should match '${pattern}, but pattern is invalid: ${compiled.left.message}'`;
      errors.push(breach(path, text, detail));
    } else if (!compiled.right.test(text)) {
      errors.push(breach(path, text, `should match '${pattern}'`));
    }
  }
  const format = recognizedFormat(schema);
  if (format && formatTest(format)?.(text) === false) errors.push(notOfType(path, format, text));
}

function codePoints(text: string): number {
  return text.length - (text.match(/[\ud800-\udbff][\udc00-\udfff]/g)?.length ?? 0);
}
