"""Prints the bounds, area and volume that IfcOpenShell finds for each product of a file, by its number.

A volume is null unless the shape is closed and its faces all turn the same way, since it means nothing otherwise.
"""

import json
import sys
from collections import Counter

import ifcopenshell.geom
import numpy

settings = ifcopenshell.geom.settings()
settings.set("use-world-coords", True)
model = ifcopenshell.open(sys.argv[1])
shapes = ifcopenshell.geom.iterator(settings, model, 2, exclude=["IfcOpeningElement"])
measures: dict[int, dict[str, object]] = {}
more = shapes.initialize()
while more:
    shape = shapes.get()
    corners = numpy.array(shape.geometry.verts).reshape(-1, 3)[numpy.array(shape.geometry.faces, dtype=int)]
    if len(corners):
        a, b, c = (corners[at::3] - corners[0] for at in range(3))
        faces = shape.geometry.faces
        edges = Counter((faces[at], faces[at - at % 3 + (at + 1) % 3]) for at in range(len(faces)))
        is_closed = all(edges[end, start] == count == 1 for (start, end), count in list(edges.items()))
        measures[shape.id] = {
            "min": corners.min(axis=0).tolist(),
            "max": corners.max(axis=0).tolist(),
            "area": numpy.linalg.norm(numpy.cross(b - a, c - a), axis=1).sum() / 2,
            "volume": abs((a * numpy.cross(b, c)).sum()) / 6 if is_closed else None,
        }
    more = shapes.next()
print(json.dumps(measures))
