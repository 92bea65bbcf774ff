// Asks the browser to keep the games. Where it will not promise that, the player is told once.

import { tell, word } from "../views/js/notes.js";
import { shareDownload } from "../views/js/share.js";
import { keepForLong } from "./kept.js";
import { ofPhone, served } from "./phone.js";
import { KEPT_AS } from "./transport.js";

const TOLD = `${KEPT_AS}Told`;
let hasAsked, installing;

addEventListener("beforeinstallprompt", (event) => (installing = event));

// Safari has no prompt for it.
const install = () => (installing ? installing.prompt() : tell(word("howToInstall"), { close() {}, downloadEverything }, { lapses: "close" }));
const downloadEverything = () => shareDownload(served("pixies-stored/files/everything.zip"));

export async function askForLastingStorage() {
  if (hasAsked) return;
  hasAsked = true;
  if ((await keepForLong()) || ofPhone[TOLD] || matchMedia("(display-mode: standalone)").matches) return;
  const message = tell(word("mayBeCleared"), { close() {}, install, downloadEverything });
  message.addEventListener("click", ({ target }) => target.matches("button") && (ofPhone[TOLD] = "1"));
}
