const MARGIN = { x: 76, top: 42, bottom: 42 };
const ROOM = { x: 118, y: 78 }; // that a node and its name need

// Placing nodes by the container's size, and not by zooming, keeps the names readable.
function arrange(cy) {
  cy.reset();
  const placed = cy.nodes("[?place]");
  if (placed.empty()) {
    cy.layout({ name: "circle" }).run(); // The same start gives the same result.
    const forces = { idealEdgeLength: 130, nodeRepulsion: 400000, componentSpacing: 120 };
    // Parallel lines would pull their nodes onto each other.
    const springs = cy.edges().filter((edge) => edge.same(edge.parallelEdges()[0]));
    cy.nodes().union(springs).layout({ name: "cose", animate: false, ...forces }).run();
    const { w, h } = cy.nodes().boundingBox();
    const stretch = Math.min((cy.width() / cy.height()) * (h / w), 2);
    cy.nodes().positions((node) => ({ x: node.position("x") * stretch, y: node.position("y") }));
    return fit(cy);
  }
  placed.positions((node) => ({
    x: MARGIN.x + node.data("place")[0] * (cy.width() - 2 * MARGIN.x),
    y: MARGIN.top + node.data("place")[1] * (cy.height() - MARGIN.top - MARGIN.bottom),
  }));
  settle(cy, cy.nodes().difference(placed));
}

// Each new node takes the nearest free spot to its anchor, on the side away from the centre.
function settle(cy, fresh) {
  if (fresh.empty()) return;
  const taken = cy.nodes().difference(fresh).map((node) => node.position());
  const isFree = (spot) =>
    taken.every(({ x, y }) => Math.abs(x - spot.x) > ROOM.x || Math.abs(y - spot.y) > ROOM.y);
  const centre = cy.nodes()[0].position();
  for (const node of fresh) {
    const from = cy.getElementById(node.data("anchor") ?? cy.nodes()[0].id()).position();
    for (const spot of spots(from, Math.atan2(from.y - centre.y, from.x - centre.x))) {
      if (!isFree(spot) || isHidden(from, spot, taken)) continue;
      taken.push(node.position(spot).position());
      break;
    }
  }
  fit(cy);
}

// Whether a line would pass through another node. Far out, any line may.
function isHidden(from, to, nodes) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(dx, dy);
  const isCrossed = ({ x, y }) => {
    const along = ((x - from.x) * dx + (y - from.y) * dy) / length;
    const aside = Math.abs((x - from.x) * dy - (y - from.y) * dx) / length;
    return along > 1 && along < length && aside < 24;
  };
  return length < 420 && nodes.some(isCrossed);
}

function* spots(from, outwards) {
  for (let radius = 130; ; radius += 30) {
    for (let turn = 0; turn < 1.7; turn += 0.1) {
      for (const angle of [outwards + turn, outwards - turn]) {
        yield { x: from.x + radius * Math.cos(angle), y: from.y + radius * Math.sin(angle) };
      }
    }
  }
}

function fit(cy) {
  cy.fit(undefined, 14);
  if (cy.zoom() > 1) cy.zoom(1).center();
}
