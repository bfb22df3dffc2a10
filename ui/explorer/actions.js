// Every click on an element with an action, on any page, comes through here.
const NOTE = "textarea[data-action]";
const RESENT = 20; // actions
let queue = [];

export default function ({ data, setStateValue }) {
  globalThis.perform = ({ name, arguments: given }) => {
    if (name === "view") return view(given);
    if (name === "toggle") return toggle(given);
    // As state, since Streamlit keeps only the last of several triggers.
    const action = { name, arguments: given, tab: data.tab, time: performance.now() };
    setStateValue("queue", (queue = [...queue.slice(-RESENT), action]));
  };
  const actionOf = (element) => JSON.parse(element.dataset.action);

  document.onclick = ({ target, detail }) => {
    const element = target.closest("[data-action], a");
    // The second half of a double click would reject whatever had moved under the pointer.
    if (detail > 1 && element?.matches("button")) return;
    if (element?.matches("[data-action]:not(textarea)")) perform(actionOf(element));
  };
  document.onkeydown = ({ target, key }) => {
    if (key === "Enter" && target.matches("[data-action]:is([role=button], tr)")) target.click();
  };
  document.onchange = ({ target }) => {
    if (!target.matches(NOTE)) return;
    const action = actionOf(target);
    action.arguments[target.name] = target.value;
    perform(action);
  };
  window.onbeforeunload = (event) => {
    const box = document.activeElement;
    if (box.matches(NOTE) && box.value !== box.defaultValue) event.preventDefault();
  };
}

// The browser changes the address, and Streamlit follows as it does the Back button. If the server
// changed it, whatever the user did before that arrived would bring the old address back.
function view({ page, ...parts }) {
  const address = new URL(location);
  if (page !== undefined && address.pathname !== `/${page}`) {
    Object.assign(address, { pathname: page, search: "" });
  }
  for (const [name, values] of Object.entries(parts)) {
    address.searchParams.delete(name);
    for (const value of [values].flat().filter(Boolean)) address.searchParams.append(name, value);
  }
  if (address.href !== location.href) history.pushState({}, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}

function toggle({ part, value }) {
  const values = new Set(new URL(location).searchParams.getAll(part));
  if (!values.delete(value)) values.add(value);
  view({ [part]: [...values] });
}
