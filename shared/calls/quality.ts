export const qualityCalls = {};

export interface QualityResults {}
