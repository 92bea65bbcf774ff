// Who this phone is, as every request says.

// Plain HTTP has no crypto.randomUUID.
export const newId = () => Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("");

// A browser that blocks cookies throws on any use of its storage.
function storage(name) {
  try {
    window[name].length;
    return window[name];
  } catch {
    return {};
  }
}

export const ofPhone = storage("localStorage");
export const ofTab = storage("sessionStorage");
export const author = `${(ofPhone.pixiesPhone ??= newId())}.${(ofTab.pixiesTab ??= newId())}`;
// These scripts lie in assets/VERSION/js, under the scorer's own address.
export const served = (path) => new URL(`../../../${path}`, import.meta.url).href;
export const assets = import.meta.url.split("/").slice(-4, -2).join("/");
// The workbench adds a header here, to say that a request comes from it.
export const moreHeaders = {};

export const headers = () => ({
  "Pixies-Assets": assets,
  "Pixies-Author": author,
  "Pixies-Group": ofTab.pixiesGroup ?? "",
  "Pixies-Language": ofPhone.pixiesLanguage ?? "",
  "Pixies-Zone": String(-new Date().getTimezoneOffset()),
  ...moreHeaders,
});

// The scorer's status for the scripts of another version.
export const UPGRADED = 426;
export const [UNANSWERED, TOO_LARGE] = [0, 413];
