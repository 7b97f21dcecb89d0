"""Reads and converts annotations with Datumaro and pycocotools.

`convert SOURCE FORMAT TARGET FORMAT` converts a dataset. `read` takes a JSON list of {reader, path} on standard
input, and prints for each the boxes that the reader found, as {frame, id, box, label, ignore, visibility}.
"""

import contextlib
import json
import re
import sys

import datumaro


def read_with_datumaro(path, name):
    dataset = datumaro.Dataset.import_from(path, name)
    labels = dataset.categories()[datumaro.AnnotationType.label]
    for item in dataset:
        # CVAT's items are named from 0, and the others' from 1.
        frame = int(re.search(r"\d+$", item.id)[0]) + (name == "cvat")
        for box in item.annotations:
            attributes = box.attributes
            if not attributes.get("outside"):
                yield {
                    "frame": frame,
                    "id": attributes.get("track_id"),
                    "box": [float(value) for value in box.get_bbox()],
                    "label": labels[box.label].name,
                    "ignore": bool(attributes.get("ignored") or attributes.get("is_crowd")),
                    "visibility": attributes.get("visibility"),
                }


def read_with_pycocotools(path):
    from pycocotools.coco import COCO

    coco = COCO(path)
    for box in coco.loadAnns(coco.getAnnIds()):
        yield {
            "frame": coco.imgs[box["image_id"]]["frame_id"] + 1,
            "id": box["instance_id"],
            "box": box["bbox"],
            "label": coco.cats[box["category_id"]]["name"],
            "ignore": bool(box["iscrowd"]),
            "visibility": box.get("visibility"),
        }


def read(reader, path):
    return list(read_with_pycocotools(path) if reader == "pycocotools" else read_with_datumaro(path, reader))


if sys.argv[1] == "convert":
    source, source_format, target, target_format = sys.argv[2:]
    datumaro.Dataset.import_from(source, source_format).export(target, target_format)
else:
    with contextlib.redirect_stdout(sys.stderr):
        found = [read(**case) for case in json.load(sys.stdin.buffer)]
    print(json.dumps(found))
