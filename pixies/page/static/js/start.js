// Joins the views to the server. The phone page and the workbench both start with this.

import { listenToForms } from "../views/js/forms.js";
import { listenForTaps } from "../views/js/taps.js";
import { change, choose, takeUpAgain } from "./changes.js";
import { lastWaiting } from "./outbox.js";
import { ofPhone } from "./phone.js";
import { follow, refresh, watch } from "./screen.js";
import { LINKS_DOWNLOAD } from "./transport.js";

function speak(language) {
  ofPhone.pixiesLanguage = language;
  refresh();
}

// `sendFirst` may send a change ahead of those that were waiting.
export function start(sendFirst = () => {}) {
  listenForTaps({ change, choose, follow, lastWaiting, speak, linksDownload: LINKS_DOWNLOAD });
  listenToForms();
  takeUpAgain();
  sendFirst();
  watch();
}
