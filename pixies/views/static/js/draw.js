// Puts a screen on the page, and keeps the player's place on it: what is under the thumb, and the focus.

import { byId, focused, root } from "./frame.js";

// A tap that was aimed at one question must not land on the next, when another phone has just answered.
const SWAPPED_MS = 800;

// Safari gives a tapped control no focus, so the page notes these itself.
let tappedTile, opener;

root.addEventListener("click", ({ target }) => {
  tappedTile = target.closest("main .tile")?.id;
  if (!root.querySelector("#dialog")) opener = target.closest("a")?.id;
});

const whatIsAsked = () => [...root.querySelectorAll(".ask, .marked, #seating")].map(({ id }) => id).join();

export function draw(html, { isNewScreen, isNewAddress, isUnasked }) {
  const [hadDialog, asked] = [root.querySelector("#dialog"), whatIsAsked()];
  if (isNewScreen) root.innerHTML = html;
  else morph(html);
  const isNewAsk = isNewScreen || whatIsAsked() !== asked;
  if (isNewScreen) tappedTile = undefined;
  if (isNewAsk && !tappedTile && !isUnasked) scrollToWhatIsAsked();
  if (isNewAsk && isUnasked) holdTheBar();
  root.dispatchEvent(new CustomEvent("shown", { detail: { isNewScreen } }));

  const dialog = root.querySelector("[role=dialog]");
  if (dialog && isNewAddress) {
    dialog.scrollTop = 0;
    (dialog.querySelector("[autofocus]") ?? dialog.querySelector("h2")).focus({ preventScroll: true });
  } else if (!dialog && hadDialog && !isNewScreen) {
    byId(opener)?.focus({ preventScroll: true });
  }
  if (document.activeElement === document.body || (isNewScreen && !dialog && root.contains(focused()))) {
    // What had the focus is gone, such as a question that was answered.
    (dialog?.querySelector("h2") ?? root.querySelector(".ask h2") ?? root.querySelector("h1")).focus({ preventScroll: true });
  }
}

// A tile that was just tapped stays under the thumb, whatever comes or goes above it.
function morph(html) {
  const [main, tile] = [root.querySelector("main"), byId(tappedTile)];
  const top = tile?.getBoundingClientRect().top;
  Idiomorph.morph(root, html, { morphStyle: "innerHTML", callbacks: { beforeAttributeUpdated: (name) => name !== "open" } });
  for (const image of root.querySelectorAll("img")) {
    if (image.complete && !image.naturalWidth) image.src = image.src; // it was asked for while the connection was down
  }
  if (!tile?.isConnected || !main.clientHeight) return; // the wide layout does not scroll main
  const wanted = main.scrollTop + tile.getBoundingClientRect().top - top;
  main.style.paddingBottom = `${Math.max(0, wanted + main.clientHeight - main.firstElementChild.offsetHeight)}px`;
  main.scrollTop = wanted;
}

// With nothing left to ask, it scrolls to the top, where the score is.
function scrollToWhatIsAsked() {
  const [main, wanted] = ["main", "main .wanted"].map((part) => root.querySelector(part));
  // A board that does not fit is read from its top.
  if (wanted) wanted.scrollIntoView({ block: main.clientHeight && wanted.offsetHeight > main.clientHeight ? "start" : "nearest" });
  else main.scrollTop = 0;
}

function holdTheBar() {
  root.classList.add("swapped");
  setTimeout(() => root.classList.remove("swapped"), SWAPPED_MS);
}
