// What the page says on any screen: one line of status, and messages that may ask for a choice.

import { byId, frame } from "./frame.js";

const PASSING_MS = 5000;
const status = byId("status");
// Messages that stay have room of their own, and cover nothing.
const [passing, staying] = ["passing", "messages"].map(byId);
const states = new Map();

export function word(name, fields = {}) {
  return frame.querySelector(`[data-word=${name}]`).textContent.replace(/\{(\w+)\}/g, (_, field) => fields[field]);
}

// The outbox's state shows before the screen's. `share` is how much of a photo has gone, or true for "busy".
export function setStatus(source, text, share) {
  states.set(source, text && { text, share });
  const shown = states.get("outbox") || states.get("screen");
  if (status.textContent !== (shown?.text ?? "")) status.textContent = shown?.text ?? "";
  status.className = shown?.share === undefined ? "" : shown.share === true ? "busy" : "sending";
  status.style.setProperty("--share", Number(shown?.share ?? 0));
}

// `choices` maps the names of words to what they do, and `labels` to other words. A message with none goes away by itself.
// The choice that `lapses` names is made once the player moves on. `warnings` has what to ask before a choice counts.
export function tell(text, choices = {}, { lapses, labels = {}, warnings = {} } = {}) {
  const message = Object.assign(document.createElement("div"), { className: "message" });
  message.append(Object.assign(document.createElement("p"), { textContent: text }));
  for (const [name, chosen] of Object.entries(choices)) {
    const onclick = () => {
      const warning = name === "discard" ? word("confirmDiscard") : warnings[name];
      if (warning && !confirm(warning)) return;
      message.remove();
      chosen();
    };
    const button = Object.assign(document.createElement("button"), { textContent: labels[name] ?? word(name), onclick });
    button.classList.toggle("lapses", name === lapses);
    message.append(button);
  }
  const isPassing = message.children.length === 1;
  if (isPassing) setTimeout(() => message.remove(), PASSING_MS);
  (isPassing ? passing : staying).append(message);
  message.querySelector("button")?.focus({ preventScroll: true });
  return message;
}

// Clears the messages that lapse once the player moves on.
export function clearMessages() {
  passing.replaceChildren();
  staying.querySelectorAll(".lapses").forEach((button) => button.onclick());
}
