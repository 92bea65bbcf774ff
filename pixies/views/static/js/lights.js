// Lights the cards that a line of the score pad counted, and shows on each what it gave to that line.

import { root } from "./frame.js";

let lit;

function apply() {
  lit = root.querySelector(`[data-lights=${lit}]`) ? lit : undefined;
  for (const line of root.querySelectorAll("[data-lights]")) line.ariaPressed = line.dataset.lights === lit;
  for (const share of root.querySelectorAll("[data-part]")) share.hidden = share.dataset.part !== lit;
  for (const tile of root.querySelectorAll(".tile")) {
    const counted = tile.dataset.counted.split(" ").includes(lit);
    tile.classList.toggle("lit", counted);
    tile.classList.toggle("dim", Boolean(lit) && !counted);
  }
}

// A second tap on the same line puts the lights out.
export function light(part) {
  lit = lit === part ? undefined : part;
  apply();
}

root.addEventListener("shown", ({ detail }) => {
  if (detail.isNewScreen) lit = undefined;
  apply();
});
