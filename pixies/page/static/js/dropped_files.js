// For the workbench: takes files that are dropped on the page, and keeps the list of those that came together.

import { frame } from "../views/js/frame.js";
import { sendDropped } from "./changes.js";
import { allKept } from "./kept.js";
import { ofTab } from "./phone.js";
import { go } from "./screen.js";

// Once a file has been read, it has an address to `go` to, or a `problem`.
let files = [];
const isRead = (file) => Boolean(file.go || file.problem);
export const droppedFiles = () => files;

export async function listDroppedFiles(onChange) {
  const setFiles = (listed) => {
    files = listed;
    ofTab.pixiesDropped = JSON.stringify(files);
    onChange();
  };
  const inTheOutbox = (await allKept()).map(({ id }) => id);
  files = JSON.parse(ofTab.pixiesDropped ?? "[]");
  for (const file of files) {
    if (!isRead(file) && !inTheOutbox.includes(file.id)) file.problem = `${file.name}: The page was reloaded before it was sent.`;
  }
  frame.addEventListener("chosen", ({ detail: changes }) => {
    if (changes.length < 2 || changes[0].action !== "photograph") return;
    const stillListed = files.every(isRead) ? [] : files;
    setFiles([...stillListed, ...changes.map(({ id, arguments: { name } }) => ({ id, name }))]);
    go("./");
  });
  frame.addEventListener("answered", (event) => {
    const { change, ...answer } = event.detail;
    if (!files.some(({ id }) => id === change.id)) return;
    event.preventDefault();
    setFiles(files.map((file) => (file.id === change.id ? { ...file, ...answer } : file)));
  });
}

// Without this, the browser would leave the page to show a dropped file.
export function takeDroppedFiles() {
  const hasFiles = ({ dataTransfer }) => dataTransfer.types.includes("Files");
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault(), true);
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    if (frame.isConnected) sendDropped([...event.dataTransfer.files]);
  }, true);
}
