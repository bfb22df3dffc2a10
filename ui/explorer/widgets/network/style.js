// At most two lines, and no word wider than a line.
function shortened(name) {
  return name.replace(/(\S{17})\S{3,}/gu, "$1…").replace(/^(.{32}).{3,}/su, "$1…");
}

function style(page, { inset, lines }) {
  const theme = (name) => page.getPropertyValue(`--st-${name}`).trim();
  const text = {
    color: theme("text-color"),
    "font-family": theme("font"),
    "text-background-color": theme("background-color"),
    "text-background-opacity": 0.85,
    "text-background-padding": 1,
  };
  const line = (colour) => ({ "line-color": colour, "target-arrow-color": colour });
  const most = Math.max(12, ...lines.map((each) => each.documents));
  const width = (edge) => 0.8 + 5 * Math.sqrt(edge.data("documents") / most);
  const rules = {
    node: {
      ...text,
      label: (node) => shortened(node.data("name")),
      shape: "data(shape)",
      "background-color": "data(colour)",
      width: 18,
      height: 18,
      "font-size": 12.5,
      "text-valign": "bottom",
      "text-margin-y": 3,
      "text-wrap": "wrap",
      "text-max-width": (node) => (inset && !node.data("main") ? 220 : 116),
      "text-events": "yes",
    },
    "node[?main]": { width: 32, height: 32, "font-size": 14, "font-weight": "bold" },
    // Lines reach these from below, so their names go above.
    "node[?high]": { "text-valign": "top", "text-margin-y": -3 },
    "node.hovered": { label: "data(name)", "z-index": 1, "text-background-opacity": 1 },
    edge: {
      ...text,
      ...line("#8a94a0"),
      "line-opacity": 0.7,
      width,
      "curve-style": "bezier",
      // Arrowheads stop short of a main node, where they would pile up.
      "source-distance-from-node": (edge) => (edge.source().data("main") ? 26 : 2),
      "target-distance-from-node": (edge) => (edge.target().data("main") ? 26 : 2),
      "control-point-step-size": 22,
      "arrow-scale": 1.15,
      label: "data(label)",
      "font-size": 11,
      "text-opacity": 0.75,
      "text-rotation": "autorotate",
    },
    'edge[label = ""]': { "line-style": "dashed", width: (edge) => width(edge) * 0.6 },
    "edge[?directed]": { "target-arrow-shape": "chevron" },
    "edge[?directed][sign > 0]": { "target-arrow-shape": "triangle" },
    "edge[?directed][sign < 0]": { "target-arrow-shape": "tee" },
    "edge[?faint]": { "line-opacity": 0.22, "text-opacity": 0 },
    "edge.hovered, edge[?chosen]": { "text-opacity": 1, "line-opacity": 1, "z-index": 1 },
    "edge[?chosen]": line(theme("primary-color")),
  };
  return Object.entries(rules).map(([selector, style]) => ({ selector, style }));
}
