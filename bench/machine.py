"""The machine that the figures come from."""

import os
import platform
import re
from pathlib import Path

import psutil


def describe() -> str:
    return (
        f"{_processor('model name')} with {instructions()}, {len(os.sched_getaffinity(0))} cores, "
        f"{psutil.virtual_memory().total / 1e9:.0f} GB, load {os.getloadavg()[0]:.1f}, "
        f"Python {platform.python_version()}"
    )


def has_vnni() -> bool:
    return "vnni" in _processor("flags")


def instructions() -> str:
    if has_vnni():
        return "VNNI"
    return "only AVX2" if "avx2" in _processor("flags") else "neither VNNI nor AVX2"


def _processor(key: str) -> str:
    found = re.search(rf"^{key}\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return found[1] if found else ""
