"""Prints what IfcOpenShell finds wrong with a file, and the volume of its geometry by type."""

import json
import sys

import ifcopenshell.geom
import ifcopenshell.util.shape
import ifcopenshell.validate

model = ifcopenshell.open(sys.argv[1])
log = ifcopenshell.validate.json_logger()
ifcopenshell.validate.validate(model, log)

volumes = {}
for element in model.by_type("IfcElement"):
    if not element.is_a("IfcOpeningElement"):
        shape = ifcopenshell.geom.create_shape(ifcopenshell.geom.settings(), element)
        volumes[element.is_a()] = volumes.get(element.is_a(), 0) + ifcopenshell.util.shape.get_volume(shape.geometry)
print(json.dumps({"problems": [str(entry) for entry in log.statements], "volumes": volumes}))
