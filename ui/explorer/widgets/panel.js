// Streamlit calls this again whenever the data changes. The server has escaped all text in it.
export default function ({ data, parentElement }) {
  const root = parentElement.querySelector(".lb");
  root.wanted = data.html;
  // An element that is replaced while it is pressed gets no click.
  if (!root.matches(":active")) return replace(root);
  for (const release of ["pointerup", "pointercancel"]) {
    addEventListener(release, () => setTimeout(replace, 0, root), { once: true });
  }
}

// The focus stays, and so does the scrolling of a box whose topic is the same.
function replace(root) {
  if (root.shown === root.wanted) return;
  const focused = root.contains(document.activeElement) && document.activeElement.dataset.action;
  const boxes = () => [...root.querySelectorAll("[data-topic]")];
  const scrolled = new Map(boxes().map((box) => [box.dataset.topic, box.scrollTop]));
  root.innerHTML = root.shown = root.wanted;
  for (const box of boxes()) box.scrollTop = scrolled.get(box.dataset.topic) ?? 0;
  const same = (element) => element.dataset.action === focused;
  [...root.querySelectorAll("[data-action]")].find(same)?.focus({ preventScroll: true });
}
