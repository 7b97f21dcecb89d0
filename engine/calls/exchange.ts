import type { exchangeCalls } from "../../shared/calls/exchange.ts";
import type { Handlers } from "../../shared/contract.ts";
import type { EngineParts } from "../engine-parts.ts";
import { exportFiles } from "../exchange/export-files.ts";
import { exportWarnings } from "../exchange/export-warnings.ts";
import { importFile } from "../exchange/import-file.ts";

export const exchangeHandlers = ({
  decoder,
  jobs,
  project,
}: EngineParts): Handlers<typeof exchangeCalls> => ({
  importFile: (request) => jobs.run("import", (job) => importFile(project(), request, job)),
  exportFiles: (request) => jobs.run("export", (job) => exportFiles(project(), decoder, request, job)),
  exportWarnings: ({ videos }) => exportWarnings(project().session.file, videos),
});
