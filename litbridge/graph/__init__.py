"""A graph, as users see it. Each method imports what it needs, so importing this is instant."""

from litbridge.graph.asking import Asking
from litbridge.graph.building import Building
from litbridge.graph.curating import Curating
from litbridge.graph.discovering import Discovering
from litbridge.graph.exchanging import Exchanging
from litbridge.graph.searches import Searches
from litbridge.graph.stores import Stores
from litbridge.graph.vocabularies import Vocabularies


class Graph(Discovering, Building, Searches, Vocabularies, Asking, Curating, Stores, Exchanging):
    """The graph in a folder: `path`, or else LITBRIDGE_GRAPH, or else `litbridge-graph`.

    Every call sees the graph as it is at that moment, and returns plain JSON values. A term is a
    name, synonym or CURIE in any letter case. `before` is a year: only documents from earlier
    years count. `top=0` lists every result. A mistake raises `LitbridgeError`.
    """
