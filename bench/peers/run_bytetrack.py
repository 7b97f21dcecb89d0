"""A tracker from `trackers`, on a detections file or on a network run over every frame. Writes MOT results."""

import argparse
import json
import time
from collections import defaultdict

import numpy as np
import supervision as sv
import trackers

# DETR's scores are inflated and its boxes repeat. These values serve the peers best.
DETR_PERSON = 1
DETR_POWER = 10
DETR_DUPLICATE_IOU = 0.7
YOLOX_SIDE = 416
YOLOX_DUPLICATE_IOU = 0.45
LOWEST_SCORE = 0.1


def distinct(corners, scores, overlap):
    kept = scores >= LOWEST_SCORE
    return sv.Detections(xyxy=corners[kept], confidence=scores[kept]).with_nms(overlap, class_agnostic=True)


def corners_of(centres, sides):
    return np.hstack([centres - sides / 2, centres + sides / 2])


def read_file(options):
    rows = np.loadtxt(options.detections, delimiter=",", usecols=range(7))
    rows = rows[np.argsort(rows[:, 0], kind="stable")]
    for own in np.split(rows, np.searchsorted(rows[:, 0], np.arange(2, options.frames + 1))):
        corners = np.hstack([own[:, 2:4], own[:, 2:4] + own[:, 4:6]]) - 1
        if options.detr_scores:
            yield distinct(corners, own[:, 6] ** DETR_POWER, DETR_DUPLICATE_IOU), None
        else:
            yield sv.Detections(xyxy=corners, confidence=own[:, 6]), None


def detr(session, options):
    import cv2

    positions = np.fromfile(options.positions, np.float32).reshape(1, -1, 256)

    def detect(picture):
        pixels = cv2.cvtColor(picture, cv2.COLOR_BGR2RGBA)
        logits, boxes = session.run(["logits", "boxes"], {"pixels": pixels[None], "positions": positions})
        odds = np.exp(logits[0] - logits[0].max(axis=1, keepdims=True))
        scores = odds[:, DETR_PERSON] / odds.sum(axis=1)
        corners = corners_of(*np.split(boxes[0] * np.tile(pixels.shape[1::-1], 2), 2, axis=1))
        return distinct(corners, scores**DETR_POWER, DETR_DUPLICATE_IOU)

    return detect


def yolox(session, _options):
    import cv2

    grids = [(np.indices((YOLOX_SIDE // stride,) * 2)[::-1].reshape(2, -1).T, stride) for stride in (8, 16, 32)]
    cells = np.vstack([grid for grid, _ in grids])
    strides = np.vstack([np.full((len(grid), 1), stride) for grid, stride in grids])

    def detect(picture):
        scale = YOLOX_SIDE / max(picture.shape[:2])
        small = cv2.resize(picture, None, fx=scale, fy=scale)
        images = np.full((1, 3, YOLOX_SIDE, YOLOX_SIDE), 114, np.float32)
        images[0, :, : small.shape[0], : small.shape[1]] = small.transpose(2, 0, 1)
        rows = session.run(None, {"images": images})[0][0]
        corners = corners_of((rows[:, :2] + cells) * strides, np.exp(rows[:, 2:4]) * strides) / scale
        return distinct(corners, rows[:, 4] * rows[:, 5], YOLOX_DUPLICATE_IOU)

    return detect


def run_network(options):
    import cv2
    import onnxruntime

    settings = onnxruntime.SessionOptions()
    settings.intra_op_num_threads = options.threads
    session = onnxruntime.InferenceSession(options.model, settings, providers=["CPUExecutionProvider"])
    detect = (detr if options.positions else yolox)(session, options)
    video = cv2.VideoCapture(options.video)
    for _ in range(options.frames):
        picture = video.read()[1]
        # Only BoT-SORT looks at the pictures, to take out the camera's motion.
        yield detect(picture), picture if options.tracker == "BoTSORTTracker" else None


def filled(boxes, longest_gap):
    frames = list(boxes)
    for before, after in zip(frames, frames[1:]):
        if after - before - 1 <= longest_gap:
            for frame in range(before + 1, after):
                boxes[frame] = boxes[before] + (boxes[after] - boxes[before]) * (frame - before) / (after - before)
    return boxes


def main():
    parser = argparse.ArgumentParser()
    for name in ("out", "detections", "video", "model", "positions"):
        parser.add_argument(f"--{name}")
    parser.add_argument("--tracker", default="ByteTrackTracker")
    parser.add_argument("--frames", type=int)
    parser.add_argument("--threads", type=int)
    parser.add_argument("--fps", type=float)
    parser.add_argument("--detr-scores", action="store_true")
    parser.add_argument("--fill", action="store_true", help="interpolate over gaps of up to a second")
    options = parser.parse_args()

    tracker = getattr(trackers, options.tracker)(frame_rate=options.fps)
    tracks = defaultdict(dict)
    ends = []
    for frame, (found, picture) in enumerate(run_network(options) if options.video else read_file(options), 1):
        tracked = tracker.update(found, picture)
        for corners, track in zip(tracked.xyxy, tracked.tracker_id):
            if track >= 0:
                tracks[track][frame] = corners
        ends.append(time.perf_counter())

    with open(options.out, "w") as out:
        for track, boxes in tracks.items():
            for frame, (left, top, right, bottom) in (filled(boxes, options.fps) if options.fill else boxes).items():
                box = f"{left + 1:.2f},{top + 1:.2f},{right - left:.2f},{bottom - top:.2f}"
                out.write(f"{frame},{track + 1},{box},1,-1,-1,-1\n")
    print(json.dumps({"secondsPerFrame": float(np.median(np.diff(ends)))}))


main()
