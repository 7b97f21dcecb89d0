"""Prints what PyPI's transformers makes of RGBA bytes on stdin. Arguments: width, height."""

import json
import sys

import numpy as np
import torch
from transformers import DetrForObjectDetection, DetrImageProcessor

NAME = "facebook/detr-resnet-50"
width, height = map(int, sys.argv[1:])
picture = np.frombuffer(sys.stdin.buffer.read(), np.uint8).reshape(height, width, 4)[..., :3].copy()
inputs = DetrImageProcessor.from_pretrained(NAME)(images=picture, do_resize=False, return_tensors="pt")
with torch.inference_mode():
    result = DetrForObjectDetection.from_pretrained(NAME).eval()(**inputs)
print(json.dumps({"logits": result.logits.flatten().tolist(), "boxes": result.pred_boxes.flatten().tolist()}))
