import type { qualityCalls } from "../../shared/calls/quality.ts";
import type { Handlers } from "../../shared/contract.ts";
import type { EngineParts } from "../engine-parts.ts";
import { compareWithReference } from "../quality/compare-with-reference.ts";
import { findExportFaults } from "../quality/find-export-faults.ts";

export const qualityHandlers = ({ project }: EngineParts): Handlers<typeof qualityCalls> => ({
  exportFaults: async ({ video }) =>
    findExportFaults(project().session.file, await project().files.counted(video)),
  compareWithReference: async ({ video, path }) =>
    compareWithReference(project().session.file, await project().files.counted(video), path),
});
