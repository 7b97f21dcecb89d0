import type { learningCalls } from "../../shared/calls/learning.ts";
import type { Handlers } from "../../shared/contract.ts";
import type { EngineParts } from "../engine-parts.ts";

export const learningHandlers = (_parts: EngineParts): Handlers<typeof learningCalls> => ({});
