import { fs, path, zlib } from "../builtins.js";

/**
 * Files about one server, beside kubectl's own cache. Each starts with a line that holds its tag
 * and checksum. A file that is missing, damaged or cannot be written is just a miss.
 */
export class DiskCache {
  readonly #folder: string;

  constructor(cacheDir: string, server: string) {
    this.#folder = path().join(cacheDir, "kubets", fileName(server));
  }

  /** The text stored under a name, if it was stored with this tag. */
  read(name: string, tag: string): string | undefined {
    try {
      const content = fs().readFileSync(this.#file(name), "utf8");
      const start = content.indexOf("\n") + 1;
      const text = content.slice(start);
      return content.slice(0, start) === headerLine(tag, text) ? text : undefined;
    } catch {
      return undefined;
    }
  }

  /** Replaces a file in one step, so that another process reads the old text or the new. */
  write(name: string, tag: string, text: string): void {
    const draft = `${name}.${process.pid}.${Math.random().toString(36).slice(2)}`;
    try {
      fs().mkdirSync(this.#folder, { recursive: true, mode: 0o750 });
      fs().writeFileSync(this.#file(draft), headerLine(tag, text) + text, { mode: 0o600 });
      fs().renameSync(this.#file(draft), this.#file(name));
    } catch {
      this.remove(draft);
    }
  }

  remove(name: string): void {
    try {
      fs().unlinkSync(this.#file(name));
    } catch {
      // Nothing to remove, or no right to: a stale entry is refreshed on a miss or when it expires.
    }
  }

  #file(name: string): string {
    return path().join(this.#folder, fileName(name));
  }
}

/** Different texts give different names, and none leaves the folder. */
function fileName(text: string): string {
  return text.replace(
    /[^a-z0-9.-]|^\./g,
    (character) => `_${character.charCodeAt(0).toString(16)}_`,
  );
}

function headerLine(tag: string, text: string): string {
  return `${tag} ${zlib().crc32(text)}\n`;
}
