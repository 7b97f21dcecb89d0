import type { qualityCalls } from "../../shared/calls/quality.ts";
import type { Handlers } from "../../shared/contract.ts";
import type { EngineParts } from "../engine-parts.ts";

export const qualityHandlers = (_parts: EngineParts): Handlers<typeof qualityCalls> => ({});
