"""Users' corrections, stars and notes."""

from litbridge.graph.folder import Folder


class Curating(Folder):
    pass
