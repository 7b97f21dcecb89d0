/** DETR's class probability is inflated, and 0.9 is weak. This brings it to the scale of YOLOX's scores. */
export const calibrateDetrScore = (probability: number): number => probability ** 16;

/** The score of one of a query's logits. */
export const detrScore = (logits: Float32Array, index: number): number =>
  calibrateDetrScore(1 / logits.reduce((sum, logit) => sum + Math.exp(logit - logits[index]!), 0));
