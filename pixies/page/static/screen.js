// Shows the server's HTML, and sends back the `data-action` of whatever is tapped or submitted.
export default function ({ data, parentElement, setTriggerValue }) {
  let root = parentElement.querySelector(".screen");
  if (!root) {
    root = parentElement.appendChild(document.createElement("div"));
    root.className = "screen";
  }
  const place = JSON.stringify(data.place);
  if (root.shownHtml !== data.html) {
    const restore = root.place === place ? remember(root) : null;
    root.innerHTML = root.shownHtml = data.html;
    restore?.();
    const dialog = root.querySelector("dialog");
    dialog?.showModal();
    dialog?.addEventListener("cancel", () => send({ action: "pick" }));
  }
  if (root.place !== place) document.querySelector('[data-testid="stMain"]')?.scrollTo(0, 0);
  root.place = place;
  if (root.taps !== data.taps) root.removeAttribute("aria-busy");
  root.taps = data.taps;

  function send(action) {
    // One tap at a time, since each carries the revision it saw. The timer frees a lost tap.
    if (root.hasAttribute("aria-busy")) return;
    root.setAttribute("aria-busy", "true");
    clearTimeout(root.timer);
    root.timer = setTimeout(() => root.removeAttribute("aria-busy"), 5000);
    setTriggerValue("tap", action);
  }

  root.onclick = (event) => {
    if (event.target.matches("dialog")) return send({ action: "pick" });
    const button = event.target.closest("button[data-action]");
    if (button && (!button.dataset.confirm || confirm(button.dataset.confirm))) send(JSON.parse(button.dataset.action));
  };
  root.onsubmit = (event) => {
    event.preventDefault();
    send({ ...Object.fromEntries(new FormData(event.target)), ...JSON.parse(event.target.dataset.action) });
  };
}

// Another phone's change redraws this one; what is half typed or unfolded must stay.
function remember(root) {
  const focused = root.getRootNode().activeElement?.id;
  const kept = [...root.querySelectorAll("input[id], details[id]")].map((element) => [
    element.id,
    element.matches("details") ? { open: element.open } : { value: element.value, checked: element.checked },
  ]);
  return () => {
    for (const [id, state] of kept) Object.assign(root.querySelector(`#${id}`) ?? {}, state);
    if (focused) root.querySelector(`#${focused}`)?.focus({ preventScroll: true });
  };
}
