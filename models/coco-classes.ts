// prettier-ignore
export const COCO_CLASSES = [
  "person", "bicycle", "car", "motorcycle", "airplane", "bus", "train", "truck", "boat", "traffic light",
  "fire hydrant", "stop sign", "parking meter", "bench", "bird", "cat", "dog", "horse", "sheep", "cow",
  "elephant", "bear", "zebra", "giraffe", "backpack", "umbrella", "handbag", "tie", "suitcase", "frisbee",
  "skis", "snowboard", "sports ball", "kite", "baseball bat", "baseball glove", "skateboard", "surfboard",
  "tennis racket", "bottle", "wine glass", "cup", "fork", "knife", "spoon", "bowl", "banana", "apple",
  "sandwich", "orange", "broccoli", "carrot", "hot dog", "pizza", "donut", "cake", "chair", "couch",
  "potted plant", "bed", "dining table", "toilet", "tv", "laptop", "mouse", "remote", "keyboard",
  "cell phone", "microwave", "oven", "toaster", "sink", "refrigerator", "book", "clock", "vase", "scissors",
  "teddy bear", "hair drier", "toothbrush",
];

const COCO_IDS = 91;
const UNUSED_COCO_IDS = [0, 12, 26, 29, 30, 45, 66, 68, 69, 71, 83];

/**
 * The classes that a network's `count` scores stand for, each with the index of its score. Weights hold
 * no names, so those that do not fit COCO, by its 80 classes or its 91 IDs, are numbered.
 */
export function classesOfScores(count: number): { label: string; index: number }[] {
  const used = [...Array(count).keys()].filter(
    (index) => count !== COCO_IDS || !UNUSED_COCO_IDS.includes(index),
  );
  const isCoco = used.length === COCO_CLASSES.length;
  return used.map((index, order) => ({ label: isCoco ? COCO_CLASSES[order]! : `class ${index}`, index }));
}
