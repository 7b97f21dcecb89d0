import type { ModelInfo } from "../shared/model-info.ts";
import { COCO_CLASSES } from "./coco-classes.ts";

interface NamedModel {
  id: string;
  title: string;
  classes: string[];
}

export interface ModelFile extends NamedModel {
  network: "detr" | "yolox";
  path: string;
  sha256: string;
}

/** A model that is ready to open, as plain data that can be sent to the inference process. */
export type ResolvedModel = ModelFile | (NamedModel & { network: "motion" });

export interface CatalogueEntry extends Omit<ModelInfo, "installed">, Omit<ModelFile, "path"> {
  /** A whole address, or a path on the Hugging Face hub. */
  address: string;
}

export const MOTION = {
  id: "motion",
  title: "Motion",
  summary: "Finds whatever moves in front of a fixed camera. Needs no download.",
  licence: "MIT",
  source: "Built in",
  classes: ["object"],
  bytes: 0,
} satisfies Omit<ModelInfo, "installed">;

export const CATALOGUE: CatalogueEntry[] = [
  {
    id: "yolox-s",
    title: "YOLOX-S",
    summary: "People, vehicles, animals and everyday things. Accurate and quick.",
    licence: "Apache-2.0",
    source: "https://huggingface.co/opencv/object_detection_yolox",
    classes: COCO_CLASSES,
    network: "yolox",
    address: "opencv/object_detection_yolox/resolve/main/object_detection_yolox_2022nov.onnx",
    bytes: 35_858_002,
    sha256: "c5c2d13e59ae883e6af3b45daea64af4833a4951c92d116ec270d9ddbe998063",
  },
  {
    id: "yolox-nano",
    title: "YOLOX-Nano",
    summary: "The same classes, fastest of all. Misses small objects.",
    licence: "Apache-2.0",
    source: "https://github.com/Megvii-BaseDetection/YOLOX",
    classes: COCO_CLASSES,
    network: "yolox",
    address: "https://github.com/Megvii-BaseDetection/YOLOX/releases/download/0.1.1rc0/yolox_nano.onnx",
    bytes: 3_659_407,
    sha256: "c789161ed43c8269fcd4e67c67eeeb4e80c622da2eb296a20bc6007bd18a0b7d",
  },
  {
    id: "detr",
    title: "DETR ResNet-50",
    summary: "The same classes, at the video's own size. Slower, and finds up to 100 objects a frame.",
    licence: "Apache-2.0",
    source: "https://huggingface.co/facebook/detr-resnet-50",
    classes: COCO_CLASSES,
    network: "detr",
    address: "facebook/detr-resnet-50/resolve/main/model.safetensors",
    bytes: 166_587_896,
    sha256: "830f5e2eeaada8c8c8281779dcc8ab12833972eb8514ed0a35be6c1d4420ad81",
  },
];

export function downloadUrl({ address }: CatalogueEntry): string {
  const hub = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, "");
  return URL.canParse(address) ? address : `${hub}/${address}`;
}
