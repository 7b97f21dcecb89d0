import type { exchangeCalls } from "../../shared/calls/exchange.ts";
import type { Handlers } from "../../shared/contract.ts";
import type { EngineParts } from "../engine-parts.ts";
import { checkExport } from "../exchange/check-export.ts";
import { commitImport } from "../exchange/commit-import.ts";
import { createProjectBeside } from "../exchange/create-project.ts";
import { exportFiles } from "../exchange/export-files.ts";
import { Previewer } from "../exchange/import-preview.ts";
import { kindOfPath } from "../exchange/kind-of-path.ts";
import { planImport } from "../exchange/plan-import.ts";

export function exchangeHandlers(parts: EngineParts): Handlers<typeof exchangeCalls> {
  const { decoder, jobs, project } = parts;
  const previewer = new Previewer(parts);
  parts.onClose(() => Promise.resolve(previewer.end()));

  return {
    kindOfPath: ({ path }) => kindOfPath(path),
    previewImport: (reading) => previewer.start(reading),
    previewFrame: ({ part, frame }) => previewer.frame(part, frame),
    endPreview: () => previewer.end(),
    createProjectBeside: ({ path }) => createProjectBeside(path),
    importFile: (request) =>
      jobs.run("import", async ({ signal, report }) => {
        project().session.file.lock();
        report({ stage: "Reading" });
        const previewed = previewer.planFor(request);
        const plan = await (previewed ?? planImport(project(), decoder, request, signal));
        try {
          signal.throwIfAborted();
          report({ stage: "Saving" });
          const result = await commitImport(project(), plan, request);
          previewer.end();
          return result;
        } finally {
          if (!previewed) plan.close();
        }
      }),
    checkExport: (choice) => checkExport(project(), choice),
    exportFiles: (request) => jobs.run("export", (job) => exportFiles(project(), decoder, request, job)),
  };
}
