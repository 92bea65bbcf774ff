// The address bar and its history. A dialog is an entry of its own, so that Back closes it and no more.

// The other fields of an address only open a dialog on the same screen, or fill it in.
const SCREEN_FIELDS = ["board", "game", "round", "table", "view", "page", "new", "draft", "tableau"];
const DIALOG_FIELDS = ["show", "pick", "of"];

const fieldsOf = (address) => new URL(address, location.href).searchParams;
const opensDialog = (address) => DIALOG_FIELDS.some((field) => fieldsOf(address).has(field));

// What a page shows where the address says nothing else.
let defaults = {};
export const setDefaults = (fields) => (defaults = fields);
export const wanted = (address = location.href) => new URLSearchParams({ ...defaults, ...Object.fromEntries(fieldsOf(address)) });

// Which round a photo is for is only a choice on its screen.
export function screenOf(address = location.href) {
  const fields = wanted(address);
  if (!fields.has("game")) fields.delete("round");
  return String([new URL(address, location.href).pathname, ...SCREEN_FIELDS.map((field) => fields.get(field))]);
}

export const isHere = (address) => screenOf(address) === screenOf(location.href);
export const here = () => location.search || `./${location.pathname.split("/").at(-1)}`;
export const isGoingBack = () => Boolean(afterBack);

function withoutDialog(address) {
  const fields = fieldsOf(address);
  DIALOG_FIELDS.forEach((field) => fields.delete(field));
  return String(fields) ? `?${fields}` : "./";
}

let afterBack;

export function setAddress(address, replace) {
  const isInDialog = history.state?.isDialog;
  if (afterBack || (isInDialog && !isHere(address))) {
    if (!afterBack) history.back();
    afterBack = () => setAddress(address, replace);
  } else if (isInDialog || opensDialog(address)) {
    if (!isInDialog) setAddress(withoutDialog(address), replace);
    history[isInDialog ? "replaceState" : "pushState"]({ isDialog: true }, "", address);
  } else {
    history[replace ? "replaceState" : "pushState"](null, "", address);
  }
}

// Takes a closed dialog out of the history. Going back makes Streamlit run, so this waits until the next screen shows.
export function dropClosedDialog() {
  if (history.state?.isDialog && !opensDialog(location.href) && !afterBack) {
    const address = location.href;
    afterBack = () => setAddress(address, true);
    history.back();
  }
}

// Tells other scripts of the document where the address bar is now, as pushState does not.
export const echoAddress = () => dispatchEvent(Object.assign(new PopStateEvent("popstate"), { isAnEcho: true }));

export function onNewAddress(listener) {
  addEventListener("popstate", ({ isAnEcho }) => {
    if (isAnEcho) return;
    const goOn = afterBack;
    afterBack = undefined;
    goOn?.();
    listener(!goOn);
  });
}
