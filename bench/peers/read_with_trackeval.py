"""Loads ground truth with TrackEval's own readers.

Takes a JSON list of {reader, path, name} on standard input, where the reader is mot, kitti or tao and the path is
the folder of an export. Prints for each the boxes that were loaded, as {frame, id, box}.
"""

import contextlib
import json
import sys
import tempfile
from pathlib import Path

import trackeval


def open_dataset(reader, path, name, trackers):
    config = {"PRINT_CONFIG": False, "GT_FOLDER": path, "TRACKERS_FOLDER": trackers}
    if reader == "mot":
        return trackeval.datasets.MotChallenge2DBox({**config, "SKIP_SPLIT_FOL": True, "SEQ_INFO": {name: None}})
    if reader == "kitti":
        return trackeval.datasets.Kitti2DBox(config)
    # TAO's reader wants a tracker, even to load the ground truth.
    results = Path(trackers, "none/data/results.json")
    results.parent.mkdir(parents=True)
    results.write_text("[]")
    return trackeval.datasets.TAO(config)


def read(reader, path, name):
    with tempfile.TemporaryDirectory() as trackers:
        data = open_dataset(reader, path, name, trackers)._load_raw_file(None, name, is_gt=True)
    return [
        {"frame": step + 1, "id": int(track), "box": box.tolist()}
        for step in range(data["num_timesteps"])
        for track, box in zip(data["gt_ids"][step], data["gt_dets"][step])
    ]


with contextlib.redirect_stdout(sys.stderr):
    found = [read(**case) for case in json.load(sys.stdin.buffer)]
print(json.dumps(found))
