"""ByteTrack from `trackers`, on a detections file or on DETR run over every frame. Writes MOT results."""

import argparse
import json
import time

import numpy as np
import supervision as sv
import trackers

PERSON = 1
# DETR's scores are inflated and its boxes repeat. These values serve ByteTrack best.
DETR_POWER = 10
LOWEST_SCORE = 0.1
DUPLICATE_IOU = 0.7


def detections(corners, scores, from_detr):
    found = sv.Detections(xyxy=corners, confidence=scores**DETR_POWER if from_detr else scores)
    if not from_detr:
        return found
    return found[found.confidence >= LOWEST_SCORE].with_nms(DUPLICATE_IOU, class_agnostic=True)


def read_file(options):
    rows = np.loadtxt(options.detections, delimiter=",", usecols=range(7))
    rows = rows[np.argsort(rows[:, 0], kind="stable")]
    for own in np.split(rows, np.searchsorted(rows[:, 0], np.arange(2, options.frames + 1))):
        corners = np.hstack([own[:, 2:4], own[:, 2:4] + own[:, 4:6]]) - 1
        yield detections(corners, own[:, 6], options.detr_scores)


def run_detr(options):
    import cv2
    import onnxruntime

    settings = onnxruntime.SessionOptions()
    settings.intra_op_num_threads = options.threads
    session = onnxruntime.InferenceSession(options.model, settings, providers=["CPUExecutionProvider"])
    positions = np.fromfile(options.positions, np.float32).reshape(1, -1, 256)
    video = cv2.VideoCapture(options.video)
    for _ in range(options.frames):
        pixels = cv2.cvtColor(video.read()[1], cv2.COLOR_BGR2RGBA)
        logits, boxes = session.run(["logits", "boxes"], {"pixels": pixels[None], "positions": positions})
        odds = np.exp(logits[0] - logits[0].max(axis=1, keepdims=True))
        scores = odds[:, PERSON] / odds.sum(axis=1)
        centres, sides = np.split(boxes[0] * np.tile(pixels.shape[1::-1], 2), 2, axis=1)
        kept = scores >= 0.3
        yield detections(np.hstack([centres - sides / 2, centres + sides / 2])[kept], scores[kept], True)


def main():
    parser = argparse.ArgumentParser()
    for name in ("out", "detections", "video", "model", "positions"):
        parser.add_argument(f"--{name}")
    parser.add_argument("--tracker", default="ByteTrackTracker")
    parser.add_argument("--frames", type=int)
    parser.add_argument("--threads", type=int)
    parser.add_argument("--fps", type=float)
    parser.add_argument("--detr-scores", action="store_true")
    options = parser.parse_args()

    tracker = getattr(trackers, options.tracker)(frame_rate=options.fps)
    ends = []
    with open(options.out, "w") as out:
        for frame, found in enumerate(run_detr(options) if options.video else read_file(options), 1):
            tracked = tracker.update(found)
            for (left, top, right, bottom), track in zip(tracked.xyxy, tracked.tracker_id):
                if track >= 0:
                    box = f"{left + 1:.2f},{top + 1:.2f},{right - left:.2f},{bottom - top:.2f}"
                    out.write(f"{frame},{track + 1},{box},1,-1,-1,-1\n")
            ends.append(time.perf_counter())
    print(json.dumps({"secondsPerFrame": float(np.median(np.diff(ends)))}))


main()
