"""Follows a box with PyPI's transformers, through 1024 x 1024 RGBA frames on stdin.

Arguments: left, top, right, bottom, and the safetensors file that gets each frame's results.
Prints the seconds that each frame took.
"""

import json
import sys
import time

import numpy as np
import torch
from safetensors.torch import save_file
from transformers import Sam2VideoModel, Sam2VideoProcessor

NAME = "facebook/sam2.1-hiera-tiny"
SIZE = 1024
*corners, out = sys.argv[1:]
frames = np.frombuffer(sys.stdin.buffer.read(), np.uint8).reshape(-1, SIZE, SIZE, 4)[..., :3].copy()
model = Sam2VideoModel.from_pretrained(NAME).eval()
processor = Sam2VideoProcessor.from_pretrained(NAME)
session = processor.init_video_session(dtype=torch.float32)
processor.add_inputs_to_inference_session(
    session, frame_idx=0, obj_ids=1, input_boxes=[[list(map(float, corners))]], original_size=(SIZE, SIZE)
)

maps, results, seconds = [], {}, []
model.memory_encoder.register_forward_hook(lambda _, __, output: maps.append(output[0].clone()))
for index, frame in enumerate(frames):
    start = time.perf_counter()
    with torch.inference_mode():
        model(session, frame=processor(images=frame, return_tensors="pt").pixel_values[0])
    seconds.append(time.perf_counter() - start)
    kept = session.output_dict_per_obj[0]["non_cond_frame_outputs" if index else "cond_frame_outputs"][index]
    for name, tensor in {
        "logits": kept["pred_masks"],
        "pointer": kept["object_pointer"],
        "presence": kept["object_score_logits"],
        "map": maps[index].flatten(2).transpose(1, 2),
        "keptMap": kept["maskmem_features"],
    }.items():
        results[f"{name}{index}"] = tensor.float().contiguous().clone()
save_file(results, out)
print(json.dumps(seconds))
