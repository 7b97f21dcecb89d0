import type { Size } from "../../shared/box.ts";
import { sigmoid } from "../../shared/linking/statistics.ts";
import { detrScore } from "../detr/detr-score.ts";
import { floats, type Tensor } from "../graph/tensor.ts";
import {
  bestOf,
  fromCentre,
  fromCorners,
  IMAGENET_PLANES,
  mapRows,
  RGB_FROM_0_TO_1,
  type Layout,
} from "./layout.ts";
import type { OnnxFile, Port } from "./onnx-file.ts";

/** These networks keep overlapping objects apart by themselves, so only near copies are dropped. */
const RT_DETR = {
  fit: "stretch",
  planes: RGB_FROM_0_TO_1,
  usualSide: 640,
  square: true,
  maxOverlap: 0.7,
} as const;

const boxAt = ({ data }: Tensor, start: number) => data.subarray(start, start + 4);

/** Each query's best class, by `classify` of its logits. */
const decodeLogits =
  (classify: (logits: Float32Array) => { index: number; score: number }): Layout["decode"] =>
  ([logits, boxes], input) =>
    mapRows(logits!, (start, fields, query) => ({
      ...fromCentre(boxAt(boxes!, 4 * query), input),
      ...classify(logits!.data.subarray(start, start + fields)),
    }));

const decodeSigmoid = decodeLogits((logits) => {
  const { index, score } = bestOf(logits, 0, logits.length);
  return { index, score: sigmoid(score) };
});

/** The last logit stands for no object. */
const decodeSoftmax = decodeLogits((logits) => {
  const { index } = bestOf(logits, 0, logits.length - 1);
  return { index, score: detrScore(logits, index) };
});

const decodeExported: Layout["decode"] = ([labels, boxes, scores], input, video) => {
  const unit = { width: input.width / video.width, height: input.height / video.height };
  return mapRows(boxes!, (start, _, query) => ({
    ...fromCorners(boxAt(boxes!, start), unit),
    score: scores!.data[query]!,
    index: labels!.data[query]!,
  }));
};

/** Ultralytics' rows: a box, then the classes' scores or, once `ranked`, one score and its class. */
const decodeRows =
  (ranked: boolean): Layout["decode"] =>
  ([output], input) => {
    const { data } = output!;
    return mapRows(output!, (start, fields) => ({
      ...fromCentre(boxAt(output!, start), input),
      ...(ranked
        ? { score: data[start + 4]!, index: data[start + 5]! }
        : bestOf(data, start + 4, fields - 4)),
    }));
  };

/** For outputs whose shapes do not tell. Exporters keep the names of biases. */
function countLogits({ model }: OnnxFile): number | undefined {
  const isClassifier = /(score_head|class_embed|class_labels_classifier)[.\d]*\.bias$/;
  return (
    Number(model.graph!.initializer!.find(({ name }) => isClassifier.test(name!))?.dims![0]) || undefined
  );
}

const everyPixel = ({ width, height }: Size, [, rows, columns]: number[]): Tensor => {
  const shape = [1, rows || height, columns || width];
  return { shape, data: new Float32Array(shape[1]! * shape[2]!).fill(1) };
};

function rawLayout(file: OnnxFile, logits: Port, boxes: Port): Layout | undefined {
  const outputs = [logits.name, boxes.name];
  const count = logits.shape[2] || countLogits(file);
  const mask = file.inputs.find(({ name }) => name === "pixel_mask");
  if (file.inputs.length > (mask ? 2 : 1)) return undefined;
  // RT-DETR and D-FINE pick their queries from the picture, where the original learns them.
  if (file.count("TopK") || !file.count("Softmax"))
    return mask ? undefined : { ...RT_DETR, outputs, classCount: count, decode: decodeSigmoid };
  // Conditional and Deformable DETR, which refine reference points, score their classes differently.
  if (file.count("Log")) return undefined;
  return {
    ...RT_DETR,
    planes: IMAGENET_PLANES,
    usualSide: 960,
    square: false,
    constants: mask && ((input) => ({ [mask.name]: everyPixel(input, mask.shape) })),
    outputs,
    classCount: count && count - 1,
    decode: decodeSoftmax,
  };
}

export function detrLayout(file: OnnxFile): Layout | undefined {
  const output = (name: RegExp, axes: number) =>
    file.outputs.find((port) => name.test(port.name) && port.shape.length === axes);
  const [logits, boxes] = [output(/^(pred_)?logits$/, 3), output(/^(pred_)?boxes$/, 3)];
  if (boxes && ![0, 4].includes(boxes.shape[2]!)) return undefined;
  if (logits && boxes) return rawLayout(file, logits, boxes);

  const sizes = file.inputs.find(({ shape }) => shape.length === 2 && shape[1] === 2);
  if (boxes && output(/^labels$/, 2) && output(/^scores$/, 2) && sizes && file.inputs.length === 2)
    return {
      ...RT_DETR,
      constants: (_, { width, height }) => ({ [sizes.name]: floats([width, height], [1, 2]) }),
      outputs: ["labels", boxes.name, "scores"],
      classCount: countLogits(file),
      decode: decodeExported,
    };

  const rows = file.inputs.length === 1 && file.outputs.length === 1 && output(/^/, 3);
  if (!rows || !file.metadata.has("task") || !file.count("GridSample")) return undefined;
  // One TopK picks the queries, and newer exports rank the detections with another.
  const ranked = file.count("TopK") > 1;
  const classCount = !ranked && rows.shape[2] ? rows.shape[2] - 4 : undefined;
  return { ...RT_DETR, outputs: [rows.name], classCount, decode: decodeRows(ranked) };
}
