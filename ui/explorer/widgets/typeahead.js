const PAUSE = 180; // milliseconds of no typing before the server is asked

export default function ({ data, parentElement, setStateValue }) {
  const input = parentElement.querySelector("input");
  const list = parentElement.querySelector("[role=listbox]");
  parentElement.querySelector("label span").textContent = data.label;
  input.placeholder = data.placeholder;
  // The answer to an earlier click must not replace what is being typed.
  if (input.shown !== data.shown && !input.editing) input.value = data.shown;
  input.shown = data.shown;
  if (list.shown !== data.options) list.innerHTML = list.shown = data.options;

  const options = () => [...list.querySelectorAll("[role=option]")];
  const active = () => list.querySelector("[aria-selected=true]");
  const activate = (chosen) => options().forEach((o) => (o.ariaSelected = String(o === chosen)));
  // Offers show only for the text that is in the box, so Enter never takes a stale one.
  const sync = () => {
    list.hidden = !(input.editing && data.typed && data.typed === input.value.trim());
    input.ariaExpanded = String(!list.hidden);
  };
  const choose = (option) => {
    clearTimeout(input.timer);
    const term = { [data.argument]: option?.dataset.id ?? input.value.trim() };
    globalThis.perform({ ...data.action, arguments: { ...data.action.arguments, ...term } });
    if (option) input.value = option.dataset.name;
    input.editing = false;
    sync();
  };
  sync();

  input.onfocus = () => input.select();
  input.oninput = () => {
    input.editing = true;
    clearTimeout(input.timer);
    input.timer = setTimeout(() => setStateValue("typed", input.value.trim()), PAUSE);
    sync();
  };
  input.onblur = () => {
    if (!input.editing) return;
    if (data.shown && !input.value.trim()) return choose();
    input.editing = false;
    input.value = data.shown;
    sync();
  };
  input.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Enter") choose(list.hidden ? null : active());
    if (event.key === "Escape") input.blur();
    if (!step) return;
    event.preventDefault();
    activate(options().at((options().indexOf(active()) + step) % options().length));
  };
  list.onmousedown = (event) => {
    event.preventDefault(); // The box keeps the focus.
    const option = event.target.closest("[role=option]");
    if (option) choose(option);
  };
}
