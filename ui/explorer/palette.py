"""Okabe and Ito's colours, which stay apart with colour blindness, on light and on dark."""

# There are too few for every type, so related types share a colour and differ in shape.
_FAMILIES = {
    "#0072b2": ("gene", "variant"),
    "#d55e00": ("disease",),
    "#009e73": ("drug", "metabolite", "chemical"),
    "#e69f00": ("biological_process", "molecular_function"),
    "#cc79a7": ("cell", "cellular_component"),
    "#56b4e9": ("tissue", "body_part"),
    "#8a94a0": ("procedure", "species", "population"),
}
_LOOKS = {
    type: {"colour": colour, "shape": shape}
    for colour, types in _FAMILIES.items()
    for type, shape in zip(types, ("ellipse", "rectangle", "diamond"), strict=False)
}

SERIES = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#8a94a0"]


def look(type: str) -> dict[str, str]:
    """The colour and shape of an entity type, or of anything else."""
    return _LOOKS.get(type, {"colour": "#8a94a0", "shape": "triangle"})
