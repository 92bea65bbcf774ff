// Forms: their fields, Enter, the chips of known players, and a total's minus sign.

import { byId, root } from "./frame.js";

// A field named "a.b" goes into the argument "a", under "b".
export function fieldsOf(form) {
  const fields = {};
  for (const input of form.elements) {
    if (!input.name) continue;
    const [, name, key] = input.name.match(/^(\w+)(?:\.(.*))?$/s);
    const value = input.type === "checkbox" ? input.checked : input.value.trim() ? input.value : (input.dataset.otherwise ?? "");
    if (key === undefined) fields[name] = value;
    else (fields[name] ??= Object.create(null))[key] = value;
  }
  return fields;
}

function goOn(event) {
  const input = event.target;
  if (event.key !== "Enter" || event.isComposing || input.enterKeyHint !== "next") return;
  event.preventDefault();
  const later = [...input.form.elements].slice([...input.form.elements].indexOf(input) + 1);
  // After an empty name there are no more players.
  const isLast = input.closest(".name") && !input.value && !input.dataset.otherwise;
  later.find((next) => next.type === "submit" || (!isLast && next.type === "text")).focus();
}

const nameFields = () => [...root.querySelectorAll(".name input")];
const holding = (name) => nameFields().find((input) => input.value.trim().toLowerCase() === name.toLowerCase());

function markChips() {
  for (const chip of root.querySelectorAll("[data-name]")) chip.ariaPressed = Boolean(holding(chip.dataset.name));
}

function chipTapped(event) {
  const name = event.target.closest("[data-name]")?.dataset.name;
  const input = name && (holding(name) ?? nameFields().find((input) => !input.value.trim()));
  if (!input) return;
  input.value = input.value.trim() ? "" : name;
  markChips();
}

// Many phones' number pads have no minus sign.
function minusTapped(event) {
  const input = byId(event.target.closest("[data-negates]")?.dataset.negates);
  if (!input) return;
  input.value = /^\s*[-−]/.test(input.value) ? input.value.trim().slice(1) : `-${input.value.trim()}`;
  input.focus();
  input.setSelectionRange(input.value.length, input.value.length);
}

export function listenToForms() {
  root.addEventListener("click", minusTapped);
  root.addEventListener("keydown", goOn);
  root.addEventListener("click", chipTapped);
  root.addEventListener("input", markChips);
}
