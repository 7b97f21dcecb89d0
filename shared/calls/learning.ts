export const learningCalls = {};

export interface LearningResults {}
