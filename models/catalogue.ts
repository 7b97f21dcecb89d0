import type { ModelInfo, ModelJob } from "../shared/model-info.ts";
import { COCO_CLASSES } from "./coco-classes.ts";

/** Every network that is opened from a file. */
export const NETWORKS = {
  detr: { title: "DETR", job: "detect" },
  onnx: { title: "ONNX", job: "detect" },
  fairmot: { title: "FairMOT", job: "detect" },
  cstrack: { title: "CSTrack", job: "detect" },
  learned: { title: "learned", job: "detect" },
  resnet18: { title: "ResNet-18", job: "learn" },
  sam2: { title: "SAM 2.1", job: "follow" },
  vittrack: { title: "VitTrack", job: "follow" },
  mixformer: { title: "MixFormer", job: "follow" },
  transt: { title: "TransT", job: "follow" },
} satisfies Record<string, { title: string; job: ModelJob }>;

export type NetworkName = keyof typeof NETWORKS;

interface NamedModel {
  id: string;
  title: string;
  classes: string[];
}

export interface ModelFile extends NamedModel {
  network: NetworkName;
  path: string;
  sha256: string;
  /** For a model that was learned on this computer: the project that taught it. */
  taughtBy?: string;
}

/** A model that is ready to open, as plain data that can be sent to the inference process. */
export type ResolvedModel = ModelFile | (NamedModel & { network: "motion" });

export interface ListedModel extends NamedModel, Pick<ModelInfo, "summary" | "licence" | "source"> {
  network: NetworkName;
}

/** A model that can be downloaded. */
export interface CatalogueEntry extends ListedModel {
  /** A whole address, or a path on the Hugging Face hub. */
  address: string;
  bytes: number;
  sha256: string;
}

/** A model with no direct link and no published hash. The first file of its network that is added takes its ID. */
export interface FetchedByHand extends ListedModel {
  howToGet: string;
}

export const MOTION = {
  id: "motion",
  job: "detect",
  title: "Motion",
  summary: "Finds whatever moves in front of a fixed camera. Needs no download.",
  licence: "MIT",
  source: "Built in",
  classes: ["object"],
  installed: true,
  bytes: 0,
  howToGet: null,
  removable: false,
  learned: false,
} satisfies ModelInfo;

export const CATALOGUE: CatalogueEntry[] = [
  {
    id: "yolox-s",
    title: "YOLOX-S",
    summary: "People, vehicles, animals and everyday things. Accurate and quick.",
    licence: "Apache-2.0",
    source: "https://huggingface.co/opencv/object_detection_yolox",
    classes: COCO_CLASSES,
    network: "onnx",
    address: "opencv/object_detection_yolox/resolve/main/object_detection_yolox_2022nov.onnx",
    bytes: 35_858_002,
    sha256: "c5c2d13e59ae883e6af3b45daea64af4833a4951c92d116ec270d9ddbe998063",
  },
  {
    id: "yolox-nano",
    title: "YOLOX-Nano",
    summary: "People, vehicles, animals and everyday things. Fastest of all, but misses small objects.",
    licence: "Apache-2.0",
    source: "https://github.com/Megvii-BaseDetection/YOLOX",
    classes: COCO_CLASSES,
    network: "onnx",
    address: "https://github.com/Megvii-BaseDetection/YOLOX/releases/download/0.1.1rc0/yolox_nano.onnx",
    bytes: 3_659_407,
    sha256: "c789161ed43c8269fcd4e67c67eeeb4e80c622da2eb296a20bc6007bd18a0b7d",
  },
  {
    id: "detr",
    title: "DETR ResNet-50",
    summary: "People, vehicles, animals and everyday things. Slower, and finds up to 100 a frame.",
    licence: "Apache-2.0",
    source: "https://huggingface.co/facebook/detr-resnet-50",
    classes: COCO_CLASSES,
    network: "detr",
    address: "facebook/detr-resnet-50/resolve/main/model.safetensors",
    bytes: 166_587_896,
    sha256: "830f5e2eeaada8c8c8281779dcc8ab12833972eb8514ed0a35be6c1d4420ad81",
  },
  {
    id: "sam2",
    title: "SAM 2.1 tiny",
    summary: "Follows any object from one box, and outlines what you click.",
    licence: "Apache-2.0",
    source: "https://huggingface.co/facebook/sam2.1-hiera-tiny",
    classes: [],
    network: "sam2",
    address: "facebook/sam2.1-hiera-tiny/resolve/main/model.safetensors",
    bytes: 155_908_064,
    sha256: "48c14467e5cf9e51870511feb72c89688e82dd74523142c0538b663e193ac2a7",
  },
  {
    id: "vittrack",
    title: "VitTrack",
    summary: "The fastest follower. Loses objects that turn or change shape.",
    licence: "Apache-2.0",
    source: "https://huggingface.co/opencv/object_tracking_vittrack",
    classes: [],
    network: "vittrack",
    address: "opencv/object_tracking_vittrack/resolve/main/object_tracking_vittrack_2023sep.onnx",
    bytes: 714_726,
    sha256: "2990f0b7cd44d92afa48cd97db6de7be113fc1d9594fddb74e2725c10478e91d",
  },
  {
    id: "resnet18",
    title: "ResNet-18",
    summary: "What learning your own objects starts from. Learned models work without it.",
    licence: "Apache-2.0",
    source: "https://huggingface.co/timm/resnet18.a1_in1k",
    classes: [],
    network: "resnet18",
    address: "timm/resnet18.a1_in1k/resolve/main/model.safetensors",
    bytes: 46_807_446,
    sha256: "80c49dee3da4822c009c5a7fe591e9223c5a2cfcf95a4067ca4dfb5a7b89c612",
  },
];

export const FETCHED_BY_HAND: FetchedByHand[] = [
  {
    id: "fairmot",
    title: "FairMOT",
    summary: "Pedestrians, told apart by their looks. DLA-34.",
    licence: "Code MIT; none stated for the weights",
    source: "https://github.com/ifzhang/FairMOT",
    classes: ["person"],
    network: "fairmot",
    howToGet: "Download fairmot_dla34.pth, which is linked from https://github.com/ifzhang/FairMOT",
  },
  {
    id: "cstrack",
    title: "CSTrack",
    summary: "Pedestrians, told apart by their looks. YOLOv5-L.",
    licence: "None stated",
    source: "https://github.com/JudasDie/SOTS",
    classes: ["person"],
    network: "cstrack",
    howToGet: "Download cstrack.pt, which is linked from https://github.com/JudasDie/SOTS",
  },
  {
    id: "mixformer",
    title: "MixFormer",
    summary: "Follows any object, and updates its template on the way.",
    licence: "Code MIT; none stated for the weights",
    source: "https://github.com/MCG-NJU/MixFormer",
    classes: [],
    network: "mixformer",
    howToGet:
      "Download mixformer_online_22k.pth.tar, which is linked from https://github.com/MCG-NJU/MixFormer",
  },
  {
    id: "transt",
    title: "TransT",
    summary: "Follows any object by its look in the first box.",
    licence: "Code GPL-3.0; none stated for the weights",
    source: "https://github.com/chenxin-dlut/TransT",
    classes: [],
    network: "transt",
    howToGet: "Download transt.pth, which is linked from https://github.com/chenxin-dlut/TransT",
  },
];

export function downloadUrl({ address }: CatalogueEntry): string {
  const hub = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, "");
  return URL.canParse(address) ? address : `${hub}/${address}`;
}
