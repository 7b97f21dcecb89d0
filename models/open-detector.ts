import type { DeviceChoice, Preset } from "../shared/model-info.ts";
import type { FrameSource } from "../shared/video.ts";
import type { ResolvedModel } from "./catalogue.ts";
import type { Detector } from "./detector.ts";

export interface DetectorOptions {
  model: ResolvedModel;
  video: FrameSource;
  device: DeviceChoice;
  preset: Preset;
  /** Where built networks are kept. Deleting it costs only time. */
  cacheFolder: string;
  onNote: (note: string) => void;
}

/** Each network is imported only when it is needed, so that `motion` never loads onnxruntime. */
export async function openDetector(options: DetectorOptions): Promise<Detector> {
  const { model, video, preset } = options;
  switch (model.network) {
    case "motion":
      return (await import("./motion/motion-detector.ts")).openMotionDetector(video, preset);
    case "detr":
      return (await import("./detr/detr-detector.ts")).openDetrDetector(model, options);
    case "onnx":
      return (await import("./onnx-detector/onnx-detector.ts")).openOnnxDetector(model, options);
    case "fairmot":
      return (await import("./fairmot/fairmot-detector.ts")).openFairmotDetector(model, options);
    case "cstrack":
      return (await import("./cstrack/cstrack-detector.ts")).openCstrackDetector(model, options);
    case "learned":
      return (await import("./learning/learned-detector.ts")).openLearnedDetector(model, options);
    default:
      throw new Error(`${model.title} is not a detector.`);
  }
}
