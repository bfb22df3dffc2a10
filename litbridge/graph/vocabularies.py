"""A graph's own vocabularies."""

from litbridge.graph.folder import Folder


class Vocabularies(Folder):
    pass
