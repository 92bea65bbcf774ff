// Which of the phone's groups this tab shows, and the invitation that it came by.

import { here } from "../views/js/addresses.js";
import { ofTab } from "./phone.js";

export const keepTo = (group) => (ofTab.pixiesGroup = group);
export const isOpen = (group) => !ofTab.pixiesGroup || ofTab.pixiesGroup === group;

// Gives the action for an invitation in the address bar. It comes after the #, which reaches no server.
export function invitation() {
  const link = location.hash.match(/^#join=(\w*)/);
  if (location.hash) history.replaceState(history.state, "", here()); // so that no screenshot, and no Back, has it
  return link && { action: "join_group", arguments: { invitation: link[1] } };
}

// A restored copy of a group has the same boards and games, so their addresses say whose they are.
export function inGroup(address, group) {
  const fields = new URLSearchParams(address.startsWith("?") ? address : "");
  if (!group || !["board", "game", "table"].some((field) => fields.has(field))) return address;
  fields.set("group", group);
  return `?${fields}`;
}
