export const reviewCalls = {};

export interface ReviewResults {}
