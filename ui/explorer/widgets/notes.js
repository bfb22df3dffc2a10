const NOTE = "textarea[data-action]";

export default function ({ setStateValue }) {
  document.onchange = ({ target }) => {
    if (!target.matches(NOTE)) return;
    const action = JSON.parse(target.dataset.action);
    action.arguments[target.name] = target.value;
    // With the time, the same words typed again are still a change.
    setStateValue("note", { ...action, time: Date.now() });
  };
  window.onbeforeunload = (event) => {
    const box = document.activeElement;
    if (box.matches(NOTE) && box.value !== box.defaultValue) event.preventDefault();
  };
}
