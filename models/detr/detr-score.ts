/** DETR's class probability is inflated, and 0.9 is weak. This brings it to the scale of YOLOX's scores. */
export const calibrateDetrScore = (probability: number): number => probability ** 16;
