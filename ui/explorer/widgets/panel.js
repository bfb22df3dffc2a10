// Streamlit calls this again whenever the data changes. The server has escaped all text in it.
export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".lb");
  if (root.shown !== data.html) replace(root, data.html);

  const send = (element) => setTriggerValue("action", JSON.parse(element.dataset.action));
  root.onclick = ({ target, detail }) => {
    const element = target.closest("[data-action], a");
    // The second half of a double click would reject whatever had moved under the pointer.
    if (detail > 1 && element?.matches("button")) return;
    if (element?.matches("[data-action]:not(textarea)")) send(element);
  };
  root.onkeydown = ({ target, key }) => {
    if (key === "Enter" && target.matches("[role=button], tr")) send(target);
  };
}

// The focus stays, and so does the scrolling of a box whose topic is the same.
function replace(root, html) {
  const focused = root.contains(document.activeElement) && document.activeElement.dataset.action;
  const boxes = () => [...root.querySelectorAll("[data-topic]")];
  const scrolled = new Map(boxes().map((box) => [box.dataset.topic, box.scrollTop]));
  root.innerHTML = root.shown = html;
  for (const box of boxes()) box.scrollTop = scrolled.get(box.dataset.topic) ?? 0;
  const same = (element) => element.dataset.action === focused;
  [...root.querySelectorAll("[data-action]")].find(same)?.focus({ preventScroll: true });
}
