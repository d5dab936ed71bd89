"""Estimates how long a vessel lasts, from the modeller's dimensions and the solver's temperatures.

pip install "./python[agent]"
python examples/python/corrosion.py 4105
"""

import csv
import json
import math
import re
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from vitrine.agent import Agent, ArtifactReference, EventQueue, RequestContext, Skill

GAS_CONSTANT = 8.314
# Illustrative figures for carbon steel. A real assessment takes them from inspection records.
DEFAULTS = {
    "allowableStressMPa": 138.0,
    "jointEfficiency": 0.85,
    "rateMmPerYear": 0.1,
    "rateTemperatureC": 200.0,
    "activationKJPerMol": 40.0,
}
MPA_PER_UNIT = {"mpa": 1.0, "kpa": 0.001, "bar": 0.1, "psi": 0.00689476}


def required_thickness_mm(radius_mm: float, pressure: float, strength: float) -> float:
    """A cylinder under internal pressure, by its hoop stress, with the radius taken to six tenths of the wall."""
    if not 0 < pressure <= 0.385 * strength:
        raise ValueError(f"The pressure must be above 0 and at most {0.385 * strength:.0f} MPa for this formula.")
    return pressure * radius_mm / (strength - 0.6 * pressure)


def corrosion_rate(celsius: float, steel: dict[str, float]) -> float:
    """In mm a year: the known rate, carried to this temperature by Arrhenius's law."""
    inverse_kelvin = 1 / (steel["rateTemperatureC"] + 273.15) - 1 / (celsius + 273.15)
    return steel["rateMmPerYear"] * math.exp(steel["activationKJPerMol"] * 1000 / GAS_CONSTANT * inverse_kelvin)


def pressure_in(text: str) -> float | None:
    found = re.search(r"(-?\d+(?:,\d{3})*)(?:[.,](\d+))?\s*(mpa|kpa|bar|psi)", text.lower())
    return float(f"{found[1].replace(',', '')}.{found[2] or 0}") * MPA_PER_UNIT[found[3]] if found else None


def newest(catalog: Sequence[ArtifactReference], name: str, maker: str) -> ArtifactReference:
    entry = next((entry for entry in reversed(catalog) if entry.name == name), None)
    if not entry:
        raise ValueError(f"There is no {name} in this conversation. Ask @{maker} first.")
    return entry


class Corrosion(Agent):
    """Estimates a vessel's corrosion life from the modeller's bill of quantities and the solver's history."""

    skills = (
        Skill(
            name="Corrosion life",
            description=f"params: pressureMPa, and optionally {', '.join(DEFAULTS)}.",
            examples=["How long does it last at 20 bar?"],
        ),
    )

    async def process_analysis(self, params: dict[str, Any], context: RequestContext, event_queue: EventQueue) -> Any:
        call = self.get_call(context)
        catalog = sorted(call.artifacts, key=lambda entry: entry.artifact_id in call.artifact_ids)
        bill = newest(catalog, "bill-of-quantities.json", "modeller")
        history = newest(catalog, "history.csv", "solver")
        vessel = json.loads((await self.get_artifact_file_path(bill.artifact_id)).read_text())["dimensions"]
        if vessel["shape"] != "vessel":
            raise ValueError(f"The model is a {vessel['shape']}, not a vessel.")
        pressure = params.get("pressureMPa", pressure_in(call.message))
        if pressure is None:
            question = "At what pressure does it work? For example: 20 bar."
            return await self.send_status_update(context, event_queue, state="input-required", message=question)

        await self.send_status_update(context, event_queue, message="Reading the wall's temperatures")
        with (await self.get_artifact_file_path(history.artifact_id)).open() as rows:
            celsius = max(float(row["inner_face_c"]) for row in csv.DictReader(rows))
        steel = {name: float(params.get(name, default)) for name, default in DEFAULTS.items()}
        wall, radius = vessel["wallThickness"] * 1000, vessel["diameter"] * 500
        strength = steel["allowableStressMPa"] * steel["jointEfficiency"]
        # The bore widens as the wall corrodes, so at the end of life the radius is the outer one less the wall.
        share = required_thickness_mm(1, float(pressure), strength)
        required = (radius + wall) * share / (1 + share)
        if required >= wall:
            return f"The wall is too thin already: {pressure:g} MPa needs {required:.1f} mm, and it has {wall:g} mm."
        rate = corrosion_rate(celsius, steel)
        years = (wall - required) / rate

        result = {"lifeYears": years, "rateMmPerYear": rate, "requiredMm": required, "wallC": celsius, "steel": steel}
        await self.send_json_artifact(context, event_queue, payload=result, name="corrosion-life.json")
        with tempfile.TemporaryDirectory() as folder:
            table = Path(folder, "wall-thickness.csv")
            lines = [f"{year:.1f},{wall - rate * year:.2f}" for year in (years * step / 20 for step in range(21))]
            table.write_text("\n".join(["year,thickness_mm", *lines, ""]))
            await self.send_file(context, event_queue, path=table)
        return (
            f"At {celsius:.0f} °C the wall loses {rate:.2f} mm a year, and reaches the {required:.1f} mm that "
            f"{pressure:g} MPa needs after about {years:.0f} years. The steel's figures are illustrative."
        )


if __name__ == "__main__":
    Corrosion(name="corrosion").run(port=int(sys.argv[1]) if len(sys.argv) > 1 else 4105)
