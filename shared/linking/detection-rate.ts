import type { Preset } from "../model-info.ts";

const RATES: Record<Preset, number> = { fast: 5, balanced: 6, best: 15 };

/** Frames a second that a neural detector looks at. More follows faster objects, and takes longer. */
export const detectionRate = (preset: Preset): number => RATES[preset];
