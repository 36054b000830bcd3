const padding = 3;
const narrowest = 6;

/** Lines up cells as kubectl does. A column never gets narrower than it was in an earlier call. */
export class ColumnLayout {
  private readonly widths: number[] = [];

  /** One line for each row. Control characters in cells are made visible. */
  format(rows: readonly (readonly string[])[]): string {
    const shown = rows.map((row) => row.map(escapeControls));
    for (const row of shown) {
      for (const [column, cell] of row.slice(0, -1).entries()) {
        this.widths[column] = Math.max(this.widths[column] ?? narrowest, widthOf(cell) + padding);
      }
    }
    return shown.map((row) => `${this.line(row)}\n`).join("");
  }

  private line(row: readonly string[]): string {
    const pad = (cell: string, column: number): string =>
      column === row.length - 1
        ? cell
        : cell + " ".repeat((this.widths[column] ?? 0) - widthOf(cell));
    return row.map(pad).join("");
  }
}

function widthOf(cell: string): number {
  return /[\ud800-\udbff]/.test(cell) ? [...cell].length : cell.length;
}

const controlNames: Readonly<Record<string, string>> = {
  "\x1b": "^[",
  "\r": "\\r",
  "\n": "\\n",
  "\t": "\\t",
};

/** Spells out what would steer a terminal: control characters and overrides of text direction. */
export function escapeControls(text: string): string {
  return text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, (character) => {
    const code = character.charCodeAt(0).toString(16).padStart(2, "0");
    return controlNames[character] ?? `\\${code.length > 2 ? "u" : "x"}${code}`;
  });
}
