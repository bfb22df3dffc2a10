// Streamlit calls the default export again whenever the data or the theme changes.
const pictures = new WeakMap();
const MARGIN = { x: 75, top: 34, bottom: 50 };

export default function ({ data, parentElement, setTriggerValue }) {
  const canvas = parentElement.querySelector(".canvas");
  canvas.style.height = `${data.height}px`;
  if (!pictures.has(canvas)) pictures.set(canvas, create(canvas));
  const cy = pictures.get(canvas);

  cy.style(style(getComputedStyle(canvas)));
  update(cy, data);
  cy.off("tap");
  cy.on("tap", "node", (event) => setTriggerValue("node", event.target.id()));
  cy.on("tap", "edge", (event) => setTriggerValue("link", event.target.id()));
  parentElement.querySelector(".legend").replaceChildren(...legend(data.nodes));

  return () => {
    pictures.delete(canvas);
    cy.removeAllListeners(); // A delayed resize can still arrive.
    cy.destroy();
  };
}

function create(container) {
  const cy = globalThis.cytoscape({
    container,
    autounselectify: true,
    boxSelectionEnabled: false,
    minZoom: 0.5,
    maxZoom: 3,
  });
  cy.on("mouseover mouseout", "node, edge", ({ target, type }) => {
    target.toggleClass("hovered", type === "mouseover");
    container.style.cursor = type === "mouseover" ? "pointer" : "";
  });
  cy.on("resize", () => place(cy));
  // Cytoscape caches where its container is, and cannot see a page scroll from a shadow root.
  container.onpointermove = () => cy.renderer().invalidateContainerClientCoordsCache();
  return cy;
}

function update(cy, { nodes, links, selected }) {
  const drawn = JSON.stringify(nodes);
  if (cy.scratch("drawn") !== drawn) {
    cy.scratch("drawn", drawn);
    cy.elements().remove();
    cy.add(nodes.map((data) => ({ group: "nodes", data })));
    cy.reset();
    place(cy);
  }
  cy.edges().remove();
  cy.add(
    links.map((data) => ({
      group: "edges",
      data,
      classes: selected.includes(data.id) ? "chosen" : "",
    })),
  );
}

// Placing nodes by the container's size, and not by zooming, keeps the names readable.
function place(cy) {
  const size = `${cy.width()} ${cy.height()} ${cy.scratch("drawn")}`;
  if (cy.scratch("placed") === size) return;
  cy.scratch("placed", size);
  cy.nodes().positions((node) => ({
    x: MARGIN.x + node.data("x") * (cy.width() - 2 * MARGIN.x),
    y: MARGIN.top + node.data("y") * (cy.height() - MARGIN.top - MARGIN.bottom),
  }));
}

function legend(nodes) {
  const kinds = new Map(nodes.map((node) => [node.kind, node]));
  return [...kinds.keys()].sort().map((kind) => {
    const swatch = document.createElement("i");
    swatch.className = kinds.get(kind).shape;
    swatch.style.background = kinds.get(kind).colour;
    const entry = document.createElement("span");
    entry.append(swatch, kind);
    return entry;
  });
}

function style(page) {
  const theme = (name) => page.getPropertyValue(`--st-${name}`).trim();
  const text = {
    color: theme("text-color"),
    "font-family": theme("font"),
    "text-background-color": theme("background-color"),
    "text-background-opacity": 0.85,
    "text-background-padding": 1,
  };
  const line = (colour) => ({ "line-color": colour, "target-arrow-color": colour });
  const rules = {
    node: {
      ...text,
      label: "data(name)",
      shape: "data(shape)",
      "background-color": "data(colour)",
      width: 18,
      height: 18,
      "font-size": 12.5,
      "text-valign": "bottom",
      "text-margin-y": 3,
      "text-wrap": "ellipsis",
      "text-max-width": 108,
      "text-events": "yes",
    },
    "node[?main]": { width: 32, height: 32, "font-size": 14, "font-weight": "bold", "text-wrap": "wrap" },
    "node.hovered": { "text-wrap": "wrap", "z-index": 1, "text-background-opacity": 1 },
    edge: {
      ...text,
      ...line("#8a94a0"),
      "line-opacity": 0.6,
      width: (edge) => Math.min(1.2 + Math.log1p(edge.data("documents")) * 0.8, 5),
      "curve-style": "bezier",
      // Arrowheads stop short of a main node, where they would pile up.
      "source-distance-from-node": (edge) => (edge.source().data("main") ? 26 : 2),
      "target-distance-from-node": (edge) => (edge.target().data("main") ? 26 : 2),
      "control-point-step-size": 22,
      "font-size": 12,
      "text-rotation": "autorotate",
    },
    'edge[label = ""]': { "line-style": "dashed" },
    "edge[?directed]": { "target-arrow-shape": "vee" },
    "edge[?directed][sign > 0]": { "target-arrow-shape": "triangle" },
    "edge[?directed][sign < 0]": { "target-arrow-shape": "tee" },
    "edge.hovered, edge.chosen": { label: "data(label)", "line-opacity": 1, "z-index": 1 },
    "edge.chosen": line(theme("primary-color")),
  };
  return Object.entries(rules).map(([selector, style]) => ({ selector, style }));
}
