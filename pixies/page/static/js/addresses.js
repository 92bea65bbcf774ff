// The address bar and its history. A dialog is an entry of its own, so that Back closes it and no more.

// The other fields of an address only open a dialog on the same screen, or fill it in.
const SCREEN_FIELDS = ["board", "game", "round", "table", "view", "page", "new"];
const DIALOG_FIELDS = ["show", "pick", "of"];

const fieldsOf = (address) => new URL(address, location.href).searchParams;
const opensDialog = (address) => DIALOG_FIELDS.some((field) => fieldsOf(address).has(field));

// Which round a photo is for is only a choice on its screen.
function screenOf(address) {
  const fields = fieldsOf(address);
  if (!fields.has("game")) fields.delete("round");
  return String(SCREEN_FIELDS.map((field) => fields.get(field)));
}

export const isHere = (address) => screenOf(address) === screenOf(location.href);
export const here = () => location.search || "./";
export const isGoingBack = () => Boolean(afterBack);

function withoutDialog(address) {
  const fields = fieldsOf(address);
  DIALOG_FIELDS.forEach((field) => fields.delete(field));
  return String(fields) ? `?${fields}` : "./";
}

let afterBack;

export function setAddress(address, replace) {
  const isInDialog = history.state?.isDialog;
  if (afterBack || (isInDialog && !(opensDialog(address) && isHere(address)))) {
    if (!afterBack) history.back();
    afterBack = () => setAddress(address, replace);
  } else if (opensDialog(address)) {
    if (!isInDialog) setAddress(withoutDialog(address), replace);
    history[isInDialog ? "replaceState" : "pushState"]({ isDialog: true }, "", address);
  } else {
    history[replace ? "replaceState" : "pushState"](null, "", address);
  }
}

export function onNewAddress(listener) {
  addEventListener("popstate", () => {
    const goOn = afterBack;
    afterBack = undefined;
    goOn?.();
    listener(!goOn);
  });
}
