"""Scores MOT files with TrackEval.

Reads a JSON list of {gt, seqinfo, tracks, benchmark} from standard input, and prints a JSON list with the
metrics of each. A file that TrackEval refuses ends the run with its message.
"""

import contextlib
import json
import shutil
import sys
import tempfile
from pathlib import Path

import numpy
import trackeval

KEYS = {
    "HOTA": "HOTA DetA AssA DetRe DetPr AssRe AssPr LocA",
    "CLEAR": "MOTA MOTP IDSW CLR_FP CLR_FN CLR_TP Frag MT PT ML",
    "Identity": "IDF1 IDP IDR IDTP IDFP IDFN",
    "Count": "GT_Dets Dets GT_IDs IDs",
}
QUIET = {"PRINT_CONFIG": False}
SCORES_ONLY = {
    **dict.fromkeys(["PRINT_RESULTS", "TIME_PROGRESS", "OUTPUT_SUMMARY", "OUTPUT_DETAILED", "PLOT_CURVES"], False),
    "LOG_ON_ERROR": None,
}


def score(folder, gt, seqinfo, tracks, benchmark):
    places = {"gt/clip/gt/gt.txt": gt, "gt/clip/seqinfo.ini": seqinfo, "trackers/ours/data/clip.txt": tracks}
    for place, source in places.items():
        (folder / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, folder / place)

    dataset = trackeval.datasets.MotChallenge2DBox(
        {
            **QUIET,
            "GT_FOLDER": str(folder / "gt"),
            "TRACKERS_FOLDER": str(folder / "trackers"),
            "BENCHMARK": benchmark,
            "SKIP_SPLIT_FOL": True,
            "SEQ_INFO": {"clip": None},
        }
    )
    metrics = [trackeval.metrics.HOTA(), trackeval.metrics.CLEAR({**QUIET}), trackeval.metrics.Identity({**QUIET})]
    results, _ = trackeval.Evaluator({**QUIET, **SCORES_ONLY}).evaluate([dataset], metrics)
    families = results["MotChallenge2DBox"]["ours"]["clip"]["pedestrian"]
    return {
        key.removeprefix("CLR_"): float(numpy.mean(families[family][key]))
        for family, keys in KEYS.items()
        for key in keys.split()
    }


def main():
    scores = []
    for case in json.load(sys.stdin.buffer):
        with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(sys.stderr):
            scores.append(score(Path(folder), **case))
    print(json.dumps(scores))


main()
