// Streamlit calls the default export again whenever the data or the theme changes.
const pictures = new WeakMap();
// Where the nodes of each picture were, should Streamlit take it off the page and put it back.
const memories = new Map();

export default function ({ key, data, parentElement }) {
  const canvas = parentElement.querySelector(".canvas");
  canvas.style.height = data.height;
  if (!pictures.has(canvas)) pictures.set(canvas, create(canvas, !data.inset, memories.get(key)));
  const cy = pictures.get(canvas);

  cy.style(style(getComputedStyle(canvas), data));
  update(cy, data);
  parentElement.querySelector(".types").replaceChildren(...legend(data.nodes));
  parentElement.querySelector(".together").hidden = data.lines.every((line) => line.label);
  parentElement.querySelector(".hint").textContent = data.hint;
  parentElement.querySelector(".zoom").hidden = data.inset;
  parentElement.querySelector(".zoom").onclick = ({ target }) => zoom(cy, Number(target.value));

  return () => {
    const { elements, zoom, pan, data } = cy.json();
    memories.set(key, { elements, zoom, pan, data });
    pictures.delete(canvas);
    cy.removeAllListeners(); // A delayed resize can still arrive.
    cy.destroy();
  };
}

function create(container, zooms, memory) {
  const cy = globalThis.cytoscape({
    container,
    autounselectify: true,
    boxSelectionEnabled: false,
    userZoomingEnabled: zooms,
    userPanningEnabled: zooms,
    minZoom: 0.2,
    maxZoom: 3,
    layout: { name: "preset", fit: false },
    ...memory,
  });
  cy.on("mouseover mouseout", "node, edge", ({ target, type }) => {
    target.toggleClass("hovered", type === "mouseover");
    container.style.cursor = type === "mouseover" && target.data("action") ? "pointer" : "";
  });
  cy.on("tap", "[?action]", ({ target }) => globalThis.perform(target.data("action")));
  cy.on("resize", () => frame(cy));
  // Cytoscape caches where its container is, and cannot see a page scroll from a shadow root.
  container.onpointermove = () => cy.renderer().invalidateContainerClientCoordsCache();
  return cy;
}

function update(cy, { scene, nodes, lines }) {
  cy.resize();
  if (cy.data("scene") !== scene) cy.data({ scene, size: null }).elements().remove();
  const wanted = new Set(nodes.map((node) => node.id));
  cy.edges().remove();
  cy.nodes().filter((node) => !wanted.has(node.id())).remove();
  const fresh = cy.collection();
  for (const data of nodes) {
    if (cy.hasElementWithId(data.id)) cy.getElementById(data.id).data(data);
    else fresh.merge(cy.add({ group: "nodes", data }));
  }
  cy.add(lines.map((data) => ({ group: "edges", data })));
  if (!frame(cy)) settle(cy, fresh);
}

// Lays the picture out if it is new, or if its size has changed by more than a scroll bar's width.
function frame(cy) {
  const [width, height] = cy.data("size") ?? [0, 0];
  if (cy.nodes().empty()) return false;
  if (Math.abs(width - cy.width()) < 25 && Math.abs(height - cy.height()) < 25) return false;
  cy.data("size", [cy.width(), cy.height()]);
  arrange(cy);
  return true;
}

function zoom(cy, factor) {
  const middle = { x: cy.width() / 2, y: cy.height() / 2 };
  if (factor) cy.zoom({ level: cy.zoom() * factor, renderedPosition: middle });
  else fit(cy);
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
