"""Exports small detectors with random weights into a folder, each with what its own library finds.

Usage: export-detectors.py FOLDER YOLOV5_FOLDER NAME...

The video's frame is an input-sized picture with every pixel repeated, so that any resizer gives that picture back.
"""

import json
import os
import sys
import types
from pathlib import Path
from unittest.mock import MagicMock

folder, yolov5_folder, *wanted = sys.argv[1:]
os.chdir(folder)
os.environ.update(
    YOLO_OFFLINE="1", YOLO_AUTOINSTALL="0", YOLO_CONFIG_DIR=folder, YOLOV5_CONFIG_DIR=folder, HF_HUB_OFFLINE="1"
)


def stay_offline(event, _):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise SystemExit("A library tried to use the network.")


sys.addaudithook(stay_offline)

import numpy as np
import torch
import torchvision  # Before any module is replaced by a stand-in, which its import would trip over.
from packaging.version import Version

SIDE = 192
LOWEST_SCORE = 0.04
NAMES = {0: "fish", 1: "diver's fin", 2: "Seeigel"}


def make_frame(name, height, across, down, width=SIDE):
    picture = np.random.default_rng(1).integers(0, 256, (height, width, 4), dtype=np.uint8)
    picture.tofile(f"{name}.rgba")
    return picture[..., :3].repeat(down, 0).repeat(across, 1)


def enliven(network, run, heads):
    """Fresh weights give the same answer for every picture, until their normalisation is measured."""
    network.eval()
    norms = [layer for layer in network.modules() if isinstance(layer, torch.nn.BatchNorm2d)]
    with torch.no_grad():
        for norm in norms:
            norm.momentum = 1.0
            norm.weight.fill_(0.3)
            norm.train()
        for head in heads:
            head.weight.normal_(0, 2 / head.weight[0].numel() ** 0.5)
            head.bias.fill_(-1)
        run(torch.rand(2, 3, SIDE, SIDE))
    network.eval()


def ultralytics_model(name, config, **options):
    from ultralytics import RTDETR, YOLO
    from ultralytics.nn.tasks import DetectionModel, RTDETRDetectionModel

    is_detr = "rtdetr" in config
    frame = make_frame(name, SIDE, 4, 2) if is_detr else make_frame(name, 100, 2, 2)
    network = (RTDETRDetectionModel if is_detr else DetectionModel)(config, nc=len(NAMES), verbose=False)
    network.names = NAMES
    head = network.model[-1]
    levels = [] if is_detr else [*head.cv3, *getattr(head, "one2one_cv3", [])]
    enliven(network, network, head.dec_score_head if is_detr else [level[-1] for level in levels])
    torch.save({"model": network, "train_args": {"task": "detect"}}, f"{name}.pt")
    load = RTDETR if is_detr else YOLO
    path = load(f"{name}.pt").export(format="onnx", imgsz=SIDE, **options)
    result = load(path).predict(frame[..., ::-1].copy(), imgsz=SIDE, conf=LOWEST_SCORE, iou=1.0, max_det=9999)
    return frame, result[0].boxes.data.tolist()


def yolov5_model(name, dynamic):
    # The package's front module and its plots need libraries that exporting does not.
    package = sys.modules.setdefault("yolov5", types.ModuleType("yolov5"))
    package.__path__ = [f"{yolov5_folder}/yolov5"]
    unused = ["pandas", "seaborn", "pkg_resources", "torch.utils.mobile_optimizer"]
    sys.modules.update({module: MagicMock(__spec__=None, parse_version=Version) for module in unused})
    from yolov5 import export
    from yolov5.models.yolo import DetectionModel
    from yolov5.utils.augmentations import letterbox
    from yolov5.utils.general import non_max_suppression, scale_boxes

    for module in unused:
        del sys.modules[module]
    export.check_requirements = lambda *_: None
    # This export does not record its size, so a free one runs at the usual 640.
    side = 640 if dynamic else SIDE
    frame = make_frame(name, 100, 2, 2, side)
    network = DetectionModel(f"{yolov5_folder}/yolov5/models/yolov5n.yaml", nc=len(NAMES))
    network.names = NAMES
    head = network.model[-1]
    enliven(network, network, head.m)
    pixels = torch.from_numpy(letterbox(frame, side, auto=dynamic)[0].copy()).permute(2, 0, 1)[None] / 255
    with torch.no_grad():
        found = non_max_suppression(network(pixels)[0], LOWEST_SCORE, 1.0, max_det=9999)[0]
    scale_boxes(pixels.shape[2:], found[:, :4], frame.shape)
    head.export, head.dynamic, head.inplace = True, dynamic, False
    export.export_onnx(network, torch.zeros(1, 3, SIDE, SIDE), Path(name), 17, dynamic, False)
    return frame, found.tolist()


class Raw(torch.nn.Module):
    def __init__(self, network):
        super().__init__()
        self.network = network

    def forward(self, *inputs):
        output = self.network(*inputs)
        return output.logits, output.pred_boxes


class Deployed(Raw):
    """The form that the authors of RT-DETR and D-FINE export."""

    def forward(self, images, sizes):
        logits, boxes = super().forward(images)
        centres, halves = boxes[..., :2], boxes[..., 2:] / 2
        corners = torch.cat([centres - halves, centres + halves], -1) * sizes.repeat(1, 2)[:, None]
        scores, best = logits.sigmoid().flatten(1).topk(logits.shape[1])
        return best % len(NAMES), corners.gather(1, (best // len(NAMES))[..., None].expand(-1, -1, 4)), scores


def transformers_model(name, family, deployed=False):
    import transformers as library

    frame = make_frame(name, SIDE, 4, 2)
    small = dict(id2label=NAMES, num_queries=40, encoder_layers=1, decoder_layers=2)
    trunk = dict(embedding_size=16, hidden_sizes=[16, 32, 32, 64], depths=[1, 1, 1, 1], layer_type="basic")
    resize = dict(size={"height": SIDE, "width": SIDE}, resample=0)
    processor = (library.DetrImageProcessor if family == "Detr" else library.RTDetrImageProcessor)(**resize)
    if family == "Detr":
        small.update(backbone_config=library.ResNetConfig(**trunk), init_std=0.1)
    if family == "RTDetr":
        backbone = library.RTDetrResNetConfig(**trunk, out_indices=[2, 3, 4])
        small.update(backbone_config=backbone, encoder_in_channels=[32, 32, 64])
    config = getattr(library, f"{family}Config")(**small, freeze_backbone_batch_norms=False)
    network = getattr(library, f"{family}ForObjectDetection")(config)
    if family == "Detr":
        enliven(network, network, [])
        network.model.query_position_embeddings.weight.data.normal_(0, 10)
        network.class_labels_classifier.weight.data.normal_(0, 1)[-1] = 0
    else:
        enliven(network, network, network.model.decoder.class_embed)

    inputs = dict(sorted(processor(frame, return_tensors="pt").items(), reverse=True))
    with torch.no_grad():
        found = processor.post_process_object_detection(network(**inputs), 0.0, [frame.shape[:2]])[0]
    if deployed:
        inputs = {"images": inputs["pixel_values"], "orig_target_sizes": torch.tensor([[SIDE, SIDE]])}
    torch.onnx.export(
        (Deployed if deployed else Raw)(network).eval(),
        tuple(inputs.values()),
        f"{name}.onnx",
        input_names=list(inputs),
        output_names=["labels", "boxes", "scores"] if deployed else ["logits", "pred_boxes"],
        dynamic_axes={key: {0: "N"} for key in inputs},
        opset_version=17,
    )
    Path(f"{name}.txt").write_text("\n".join(NAMES.values()))
    return frame, torch.cat([found["boxes"], found["scores"][:, None], found["labels"][:, None]], 1).tolist()


EXPORTS = {
    "yolov5": lambda name: yolov5_model(name, dynamic=False),
    "yolov5-free": lambda name: yolov5_model(name, dynamic=True),
    "yolo11": lambda name: ultralytics_model(name, "yolo11n.yaml"),
    "yolov8-free": lambda name: ultralytics_model(name, "yolov8n.yaml", dynamic=True, simplify=False),
    "yolo26": lambda name: ultralytics_model(name, "yolo26n.yaml", nms=False),
    "rtdetr-ultralytics": lambda name: ultralytics_model(name, "yolov8n-rtdetr.yaml", simplify=False),
    "rtdetr-raw": lambda name: transformers_model(name, "RTDetr"),
    "dfine-deployed": lambda name: transformers_model(name, "DFine", deployed=True),
    "detr-raw": lambda name: transformers_model(name, "Detr"),
}

# These libraries were written for the tracing exporter, which is no longer PyTorch's default.
export_onnx = torch.onnx.export
torch.onnx.export = lambda *arguments, **options: export_onnx(*arguments, **{**options, "dynamo": False})
torch.set_num_threads(1)
for name in wanted:
    torch.manual_seed(1)
    frame, found = EXPORTS[name](name)
    video = {"width": frame.shape[1], "height": frame.shape[0]}
    rows = [[*row[:5], NAMES[int(row[5])]] for row in found]
    Path(f"{name}.json").write_text(json.dumps({"video": video, "rows": rows}))
