// Mounts the views in a Streamlit component. Taps and photos go by the phone page's outbox, and never by the websocket.
// Streamlit is only told when to draw its own parts again.

// Streamlit's run would slow a tap, so it is asked for only after the tap's result has shown.
const AFTER_A_DRAW_MS = 150;
// A message is lost while the websocket is down, so it is repeated until Streamlit has it.
const AGAIN_MS = 2000;
// Streamlit drops a click on its own widgets if another run is asked for before it has got to that click.
const AFTER_ITS_CLICK_MS = 1500;

let loading, scripts, frame, sheets, streamlit, telling;
let draws = 0;
let quietUntil = 0;
// Streamlit repeats what it asks for with every run, so each request has an id.
const carriedOut = new Set();
const isNew = (asked) => asked && !carriedOut.has(asked.id) && carriedOut.add(asked.id);

export default async function (component) {
  streamlit = component;
  await (loading ??= load(component.data).catch((error) => ((loading = undefined), Promise.reject(error))));
  const { parentElement: shadow, data } = streamlit;
  scripts.setDefaults(data.defaults);
  if (frame.parentNode !== shadow) {
    quietUntil = 0;
    shadow.adoptedStyleSheets = sheets;
    scripts.root.replaceChildren();
    shadow.append(frame);
    scripts.startAfresh();
  }
  if (isNew(data.askedFor)) {
    quietUntil = 0;
    scripts.follow({ href: data.askedFor.address });
  }
  if (isNew(data.webcam)) sendFromTheWebcam(data.webcam);
  scripts.catchUp();
  tellSoon();
}

async function load({ assets: path, html, styles }) {
  const assets = new URL(path, location.href).href;
  const loaded = (element) => new Promise((onload, onerror) => document.head.append(Object.assign(element, { onload, onerror })));
  const sheet = async (name) => new CSSStyleSheet().replace(await (await fetch(`${assets}/views/css/${name}.css`)).text());
  const made = (tag, fields) => Object.assign(document.createElement(tag), fields);
  // The scripts look for the frame in the document as they load.
  const waiting = made("div", { hidden: true, innerHTML: html });
  document.body.append(waiting);
  frame = waiting.firstElementChild;
  const names = ["js/start", "js/changes", "js/dropped_files", "js/phone", "js/screen", "views/js/addresses", "views/js/frame"];
  const [modules, shared] = await Promise.all([
    Promise.all(names.map((name) => import(`${assets}/${name}.js`))),
    Promise.all(styles.map(sheet)),
    loaded(made("script", { src: `${assets}/views/vendor/idiomorph.min.js` })),
    loaded(made("link", { rel: "stylesheet", href: `${assets}/views/css/fonts.css` })),
  ]).finally(() => waiting.remove());
  [scripts, sheets] = [Object.assign({}, ...modules), shared];
  frame.dataset.takesSeveral = "";
  scripts.moreHeaders["Pixies-Workbench"] = "1";
  // Streamlit cannot see that a field in a shadow root has the focus, and would take its letters for shortcuts.
  for (const type of ["keydown", "keyup"]) frame.addEventListener(type, (event) => event.stopPropagation());
  await scripts.listDroppedFiles(tellSoon);
  scripts.takeDroppedFiles();
  scripts.root.addEventListener("shown", () => (draws++, tellSoon()));
  addEventListener("click", (event) => {
    if (!event.composedPath().includes(frame)) quietUntil = Date.now() + AFTER_ITS_CLICK_MS;
  }, true);
  setInterval(tell, AGAIN_MS);
  scripts.start();
}

function tellSoon() {
  clearTimeout(telling);
  telling = setTimeout(tell, streamlitIsElsewhere() ? 0 : AFTER_A_DRAW_MS);
}

const streamlitIsElsewhere = () => !scripts.isHere(`?${new URLSearchParams(streamlit.data.address)}`) || streamlit.data.path !== pathOf(location);
const pathOf = ({ pathname }) => pathname.split("/").at(-1);

function tell() {
  clearTimeout(telling);
  if (!frame.isConnected || scripts.isGoingBack()) return;
  scripts.catchUp();
  if (Date.now() < quietUntil) return void (telling = setTimeout(tell, quietUntil - Date.now()));
  const news = JSON.stringify({ draws, dropped: scripts.droppedFiles() });
  if (streamlitIsElsewhere()) scripts.echoAddress();
  else if (news !== streamlit.data.heard && !scripts.root.querySelector("#dialog")) streamlit.setStateValue("news", news);
}

async function sendFromTheWebcam({ jpeg }) {
  scripts.sendDropped([new File([await (await fetch(jpeg)).blob()], "From the webcam")]);
}
