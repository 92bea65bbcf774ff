// Starts the page, and hands it to Streamlit's component.

import { acceptInvitation, takeUpAgain } from "./changes.js";
import { listenToForms } from "./forms.js";
import { root, watch } from "./screen.js";
import { listenForTaps } from "./taps.js";

// Some networks let no websocket through, and then the component never comes.
const WITHOUT_STREAMLIT_MS = 6000;

function mount(parent) {
  if (root.isConnected) return;
  parent.append(root);
  // Streamlit may take its component down, as after a restart.
  new MutationObserver((_, observer) => {
    if (root.isConnected) return;
    observer.disconnect();
    document.body.append(root);
  }).observe(document.getElementById("root"), { childList: true, subtree: true });
}

if (!document.documentElement.classList.contains("too-old")) {
  window.pixies = { mount };
  setTimeout(() => mount(document.body), WITHOUT_STREAMLIT_MS);
  listenForTaps();
  listenToForms();
  takeUpAgain();
  acceptInvitation();
  addEventListener("hashchange", acceptInvitation);
  watch();
}
