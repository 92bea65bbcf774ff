// Hands a link or a file to the player, in whichever way this browser has.

import { tell, word } from "./notes.js";

// On an iPhone's home screen, a download would replace the app, with no way back.
export const isHomeScreenApp = navigator.standalone === true;

export async function shareLink(url, field) {
  if (navigator.share) return navigator.share({ url }).catch(() => {});
  field.focus();
  field.setSelectionRange(0, url.length);
  // This is the only way to the clipboard over plain HTTP.
  tell(word(document.execCommand("copy") ? "copied" : "notCopied"));
}

export async function shareFile(file) {
  try {
    if (navigator.canShare?.({ files: [file] })) return await navigator.share({ files: [file] });
  } catch (error) {
    if (error.name === "AbortError") return;
    // Sharing must follow a tap closely, and making the file took too long.
    if (isHomeScreenApp) return tell(word("ready", { file: file.name }), { close() {}, share: () => shareFile(file) }, { lapses: "close" });
  }
  if (isHomeScreenApp) tell(word("notShared"), { close() {} }, { lapses: "close" });
  else Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name }).click();
}

export async function shareDownload(address) {
  try {
    const response = await fetch(address);
    const [, name] = response.headers.get("Content-Disposition").match(/filename="(.*)"/);
    const content = await response.blob();
    shareFile(new File([content], name, { type: content.type }));
  } catch {
    tell(word("notFetched"), { close() {}, retry: () => shareDownload(address) }, { lapses: "close" });
  }
}
