import type { reviewCalls } from "../../shared/calls/review.ts";
import type { Handlers } from "../../shared/contract.ts";
import type { EngineParts } from "../engine-parts.ts";

export const reviewHandlers = (_parts: EngineParts): Handlers<typeof reviewCalls> => ({});
