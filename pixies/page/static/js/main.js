// Starts the phone page.

import { acceptInvitation } from "./changes.js";
import { keepThePage } from "./offline.js";
import { start } from "./start.js";

if (!document.documentElement.matches(".too-old, .elsewhere")) {
  start(acceptInvitation);
  addEventListener("hashchange", acceptInvitation);
  keepThePage();
}
