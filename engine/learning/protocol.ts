import type { ModelFile } from "../../models/catalogue.ts";
import type { Size } from "../../shared/box.ts";
import type { LearningCurve } from "../../shared/calls/learning.ts";
import type { Architecture } from "../../shared/learning/architectures.ts";
import type { Lesson } from "../../shared/learning/lesson.ts";
import type { Progress } from "../../shared/model-info.ts";
import type { Key } from "../../shared/project/records.ts";

export interface LearnRequest {
  lesson: Lesson;
  videos: (Size & { key: Key; path: string })[];
  architecture: Architecture;
  trunk: ModelFile;
}

export interface LearnerCalls {
  /** Resolves with the ONNX file. */
  learn(request: LearnRequest): Promise<Uint8Array>;
}

export interface LearnerNews {
  onProgress(progress: Progress): void;
  onStep(loss: number, steps: number): void;
  onScore(score: Omit<NonNullable<LearningCurve["leftOut"]>, "step">): void;
}
