"""Prints PyPI's got10k's scores for the JSON {"truth": boxes, "boxes": boxes} on stdin."""

import json
import sys
from types import SimpleNamespace

import numpy as np
from got10k.experiments import ExperimentGOT10k, ExperimentOTB

given = json.load(sys.stdin)
boxes, truth = np.array(given["boxes"]), np.array(given["truth"])
# The experiments' constructors would download their data sets, so their methods are called without them.
otb = SimpleNamespace(nbins_iou=21, nbins_ce=51)
ious, errors = ExperimentOTB._calc_metrics(otb, boxes, truth)
success, precision = ExperimentOTB._calc_curves(otb, ious, errors)
ao, sr50, _, curve = ExperimentGOT10k._evaluate(None, ious[1:], [])
print(json.dumps({"AUC": success.mean(), "P": precision[20], "AO": ao, "SR50": sr50, "SR75": curve[75]}))
