// Starts the page.

import { acceptInvitation, takeUpAgain } from "./changes.js";
import { listenToForms } from "./forms.js";
import { keepThePage } from "./offline.js";
import { watch } from "./screen.js";
import { listenForTaps } from "./taps.js";

if (!document.documentElement.matches(".too-old, .elsewhere")) {
  listenForTaps();
  listenToForms();
  takeUpAgain();
  acceptInvitation();
  addEventListener("hashchange", acceptInvitation);
  watch();
  keepThePage();
}
