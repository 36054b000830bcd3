import { isFunctionName } from "./functions.js";
import { literalValue } from "./literals.js";
import {
  type Command,
  type Control,
  type Node,
  type Operand,
  type Pipeline,
  type Template,
  TemplateFault,
  type Term,
  templateLimits,
} from "./syntax.js";
import { type Token, tokenize } from "./tokens.js";

/** Parses a Go template. It throws a {@link TemplateFault}. */
export function parseTemplate(source: string): Template {
  return new Parser(tokenize(source)).template();
}

class Parser {
  private readonly tokens: readonly Token[];
  private readonly definitions = new Map<string, readonly Node[]>();
  private variables = ["$"];
  private at = 0;
  private depth = 0;
  private loops = 0;

  constructor(tokens: readonly Token[]) {
    this.tokens = tokens;
  }

  template(): Template {
    const body = this.nodes();
    if (this.at < this.tokens.length) throw this.fault(`unexpected {{${this.peek(1)}}}`);
    return { body, definitions: this.definitions };
  }

  /** Reads up to an `{{end}}`, an `{{else}}` or the end of the template. */
  private nodes(): Node[] {
    const nodes: Node[] = [];
    for (let token = this.tokens[this.at]; token; token = this.tokens[this.at]) {
      if (!token.isText && ["end", "else"].includes(this.peek(1))) break;
      this.at++;
      nodes.push(
        token.isText ? { type: "text", text: token.text } : this.nested(() => this.action()),
      );
    }
    return nodes;
  }

  private action(): Node {
    const keyword = this.peek();
    switch (keyword) {
      case "if":
      case "with":
      case "range":
        return this.control(keyword);
      case "break":
      case "continue":
        if (this.loops === 0) throw this.fault(`{{${keyword}}} outside {{range}}`);
        this.expect(keyword, "}}");
        return { type: keyword };
      case "define":
      case "block":
      case "template":
        return this.named(keyword);
      default:
        return { type: "action", pipeline: this.pipeline("}}") };
    }
  }

  private control(type: Control["type"]): Control {
    const outer = this.variables.length;
    this.expect(type);
    const pipeline = this.pipeline("}}", type === "range" ? 2 : 1);
    this.loops += Number(type === "range");
    const body = this.nodes();
    this.loops -= Number(type === "range");
    const otherwise = this.elseBranch(type);
    this.variables.length = outer;
    return { type, pipeline, body, otherwise };
  }

  private elseBranch(type: Control["type"]): Node[] {
    let nodes: Node[] = [];
    if (this.peek(1) === "else") {
      this.expect("{{", "else");
      // `else if` shares one `end` with its `if`.
      if (type !== "range" && this.peek() === type) return [this.nested(() => this.control(type))];
      this.expect("}}");
      nodes = this.nodes();
    }
    this.expect("{{", "end", "}}");
    return nodes;
  }

  private named(keyword: "define" | "block" | "template"): Node {
    this.expect(keyword);
    const name = literalValue(this.peek());
    if (typeof name !== "string") throw this.fault(`${keyword} needs a name in quotes`);
    this.at++;
    if (keyword === "define") {
      this.expect("}}");
      this.define(name);
      return { type: "text", text: "" };
    }
    const pipeline = keyword === "template" && this.take("}}") ? undefined : this.pipeline("}}");
    if (keyword === "block") this.define(name);
    return { type: "template", name, pipeline };
  }

  private define(name: string): void {
    const { variables, loops } = this;
    this.variables = ["$"];
    this.loops = 0;
    if (this.definitions.has(name)) throw this.fault(`multiple definition of template "${name}"`);
    this.definitions.set(name, this.nodes());
    this.expect("{{", "end", "}}");
    this.variables = variables;
    this.loops = loops;
  }

  private pipeline(end: string, mostVariables = 1): Pipeline {
    const line = this.line();
    const count = mostVariables === 2 && this.peek(1) === "," ? 2 : 1;
    const operator = this.peek(count * 2 - 1);
    const assigns = this.peek().startsWith("$") && (operator === ":=" || operator === "=");
    const variables = assigns ? [this.peek(), this.peek(2)].slice(0, count) : [];
    this.at += variables.length * 2;
    const commands = [this.command()];
    while (this.take("|") && this.peek() !== end) commands.push(this.command());
    this.expect(end);
    this.variables.push(...variables);
    return { line, variables, declares: operator === ":=", commands };
  }

  private command(): Command {
    const command: [Operand, ...Operand[]] = [this.operand()];
    while (!["|", ")", "}}"].includes(this.peek())) {
      if (!this.tokens[this.at]?.spaced) throw this.fault(`unexpected ${this.peek()} in operand`);
      command.push(this.operand());
    }
    return command;
  }

  private operand(): Operand {
    const first = this.peek();
    const fields = isField(first) ? [first.slice(1)] : [];
    const term = this.term();
    while (isField(this.peek()) && !this.tokens[this.at]?.spaced) {
      if (term.type === "constant" || first === ".")
        throw this.fault(`unexpected . after ${first}`);
      fields.push(this.peek().slice(1));
      this.at++;
    }
    return { ...term, fields };
  }

  private term(): Term {
    const text = this.peek();
    this.at++;
    if (text === "(") return { type: "group", pipeline: this.nested(() => this.pipeline(")")) };
    if (text === "." || isField(text)) return { type: "variable", name: "." };
    if (this.variables.includes(text)) return { type: "variable", name: text };
    if (isFunctionName(text)) return { type: "function", name: text };
    const value = literalValue(text);
    if (value !== undefined) return { type: "constant", value };
    if (text.startsWith("$")) throw this.fault(`undefined variable "${text}"`);
    if (/^[\p{L}_]/u.test(text)) throw this.fault(`function "${text}" not defined`);
    throw this.fault(`expected a value, found ${text}`);
  }

  private nested<A>(read: () => A): A {
    if (++this.depth > templateLimits.nesting) {
      throw this.fault(`nested more than ${templateLimits.nesting} levels deep`);
    }
    const result = read();
    this.depth--;
    return result;
  }

  private peek(ahead = 0): string {
    return this.tokens[this.at + ahead]?.text ?? "";
  }

  private take(text: string): boolean {
    const found = this.peek() === text;
    if (found) this.at++;
    return found;
  }

  private expect(...texts: string[]): void {
    for (const text of texts) {
      if (this.peek() === "") throw this.fault("unexpected EOF; an {{end}} is missing");
      if (!this.take(text)) throw this.fault(`expected ${text}, found ${this.peek()}`);
    }
  }

  private line(): number {
    return (this.tokens[this.at] ?? this.tokens.at(-1))?.line ?? 1;
  }

  private fault(cause: string): TemplateFault {
    return new TemplateFault(this.line(), cause);
  }
}

function isField(text: string): boolean {
  return /^\.\D/.test(text);
}
