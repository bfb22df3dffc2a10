"""Compiles the lexicon from public vocabularies."""

from litbridge.lexicon.compiler import compile_lexicon

__all__ = ["compile_lexicon"]
