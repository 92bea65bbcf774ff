// Starts the phone alone: its first screen at once, and then the scorer.

import { byId, root } from "../views/js/frame.js";
import { word } from "../views/js/notes.js";
import { askForLastingStorage } from "./lasting.js";
import { offlineScreen, remember } from "./offline.js";
import { upgrade } from "./outbox.js";
import { assets, ofTab } from "./phone.js";
import { start } from "./start.js";
import { aboutTheScorer, request, startTheScorer } from "./transport.js";

const RETRY_MS = 2000;
const { serviceWorker } = navigator;
let isStarted, retrying;

function showProgress({ loaded, total, trouble }) {
  if (!byId("loading")) return trouble && trouble !== "cutOff" && location.reload();
  // The host may have a new release, and no longer this one's pieces.
  if (trouble === "cutOff") serviceWorker.ready.then((kept) => kept.update()).catch(() => {});
  const [done, all] = [loaded, total].map((bytes) => Math.round(bytes / 1e6));
  byId("loading").textContent = word(trouble ?? (loaded < total ? "loading" : "starting"), { done, all });
  const bar = root.querySelector("progress");
  if (loaded < total) bar.value = loaded / total;
  else if (!trouble) bar.removeAttribute("value");
  root.querySelector(".offline").classList.toggle("stopped", Boolean(trouble) && trouble !== "cutOff");
}

// Another release has taken over. The page goes on as it is until the camera is closed and every tap is kept.
const reloadWhenSafe = () => setInterval(() => ofTab.pixiesChoosing || upgrade(), RETRY_MS / 4);

async function heard({ data: { address, release }, ports: [port] }) {
  if (address) return port.postMessage(await request(address));
  clearInterval(retrying);
  if (release !== assets) return reloadWhenSafe();
  if (!isStarted) startTheScorer({ onProgress: showProgress, onGame: askForLastingStorage });
  isStarted = true;
}

const askForTheRelease = () => serviceWorker.ready.then(({ active }) => active.postMessage("release"));
const register = () =>
  serviceWorker.register("service-worker.js").catch(({ name }) => showProgress({ trouble: name === "TypeError" ? "cutOff" : "noStorage" }));

if (!document.documentElement.matches(".too-old, .not-secure")) {
  offlineScreen(); // it brings back the game that the camera was last for
  remember(aboutTheScorer());
  start();
  Object.assign(serviceWorker, { onmessage: heard, oncontrollerchange: askForTheRelease });
  register();
  retrying = setInterval(register, RETRY_MS);
  askForTheRelease();
}
