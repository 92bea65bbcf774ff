// What the page needs to open with no connection: its files, and what the last screen knew.

import { byId } from "../views/js/frame.js";
import { keepTo } from "./group.js";
import { word } from "../views/js/notes.js";
import { assets, ofPhone, ofTab } from "./phone.js";
import { KEPT_AS } from "./transport.js";

const FORMAT = 1;
const [LAST, SERVER] = [`${KEPT_AS}Last`, `${KEPT_AS}Server`];
const words = byId("words");

// `game` is the one that the camera was last for. `groupNames` has those of all the phone's groups, by id.
export const server = { group: "", groupNames: {}, maxBytes: Infinity, maxArchiveBytes: Infinity, game: null };

export function remember({ group, groupNames, maxBytes, maxArchiveBytes, language, words: said }, camera) {
  const game = camera ? (camera.game ?? null) : group === server.group ? server.game : null;
  Object.assign(server, { group, groupNames, maxBytes, maxArchiveBytes, game });
  speak(language, said);
  try {
    ofTab[SERVER] = JSON.stringify(server);
    ofPhone[LAST] = JSON.stringify({ format: FORMAT, assets, language, words: said, server });
  } catch {} // a full storage only costs the next start with no connection
}

function speak(language, said) {
  document.documentElement.lang = language;
  words.innerHTML = said;
}

// Gives nothing if no screen was ever shown, since a photo needs to know its group.
export function offlineScreen() {
  const last = JSON.parse(ofPhone[LAST] ?? "null");
  if (last?.format !== FORMAT) return;
  // The phone's last screen may have been another tab's, in another group.
  Object.assign(server, last.server, JSON.parse(ofTab[SERVER] ?? "null"));
  const address = new URLSearchParams(location.search);
  server.groupNames = { ...server.groupNames, ...last.server.groupNames };
  // A link may lead to a group that the phone is not in, and no photo could go there.
  const group = [address.get("group"), ofTab.pixiesGroup].find((id) => Object.hasOwn(server.groupNames, id)) ?? server.group;
  if (group !== server.group) Object.assign(server, { group, game: address.get("game") });
  keepTo(group);
  if (last.assets === assets) speak(last.language, last.words);
  const screen = words.querySelector("template").content.cloneNode(true);
  const name = server.groupNames[group];
  Object.assign(screen.querySelector("#offline-group"), { textContent: word("photosGoTo", { group: name }), hidden: !name });
  for (const button of screen.querySelectorAll("[data-source]")) {
    button.dataset.action = JSON.stringify({ action: "photograph", arguments: { game: server.game } });
  }
  return screen;
}

// Only a secure address may have a service worker.
export function keepThePage() {
  if (!navigator.serviceWorker) return;
  // The worker sends a message when another app turns out to have this address.
  navigator.serviceWorker.onmessage = () => location.reload();
  navigator.serviceWorker.register("service-worker.js").catch(() => {});
}
