import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  CompilerState,
  Extractor,
  ExtractorConfig,
  ExtractorLogLevel,
} from "@microsoft/api-extractor";
import type { PublishedPackage } from "../published-packages.js";

/** The declarations of every public entry point of a built package, as one Markdown page. */
export function apiReport({ folder, entryPoints }: PublishedPackage): string {
  const scratch = mkdtempSync(join(tmpdir(), "kubets-api-"));
  const files = [...entryPoints.values()];
  let compilerState: CompilerState | undefined;
  const sections = [...entryPoints].map(([specifier, file]) => {
    const config = configFor(folder, file, scratch);
    compilerState ??= CompilerState.create(config, { additionalEntryPoints: files });
    Extractor.invoke(config, {
      compilerState,
      localBuild: true,
      messageCallback(message) {
        if (message.logLevel === ExtractorLogLevel.Error)
          throw new Error(`${specifier}: ${message.text}`);
        message.handled = true;
      },
    });
    const report = readFileSync(join(scratch, "report.api.md"), "utf8");
    return `## ${specifier}\n\n${withoutNoise(report.slice(report.indexOf("```")))}`;
  });
  rmSync(scratch, { recursive: true });
  return sections.join("\n");
}

function withoutNoise(report: string): string {
  return report.replace(
    /^ *\/\/ (@public( \(undocumented\))?|\(undocumented\)|\(No @packageDoc.*)\n/gm,
    "",
  );
}

function configFor(
  projectFolder: string,
  mainEntryPointFilePath: string,
  scratch: string,
): ExtractorConfig {
  const silent = { default: { logLevel: ExtractorLogLevel.None } };
  const compilerOptions = {
    module: "nodenext",
    target: "es2022",
    lib: ["esnext"],
    types: ["node"],
    strict: true,
    skipLibCheck: true,
  };
  return ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(projectFolder, "package.json"),
    configObject: {
      projectFolder,
      mainEntryPointFilePath,
      newlineKind: "lf",
      compiler: { overrideTsconfig: { compilerOptions, files: [mainEntryPointFilePath] } },
      apiReport: {
        enabled: true,
        reportFileName: "report",
        reportFolder: scratch,
        reportTempFolder: join(scratch, "temp"),
        // What a public signature uses is part of the promise, exported or not.
        includeForgottenExports: true,
      },
      messages: { extractorMessageReporting: silent, tsdocMessageReporting: silent },
    },
  });
}
