// Which of the phone's groups this tab shows, and the invitation that it came by.

import { here } from "./addresses.js";
import { ofTab } from "./phone.js";

export const keepTo = (group) => (ofTab.pixiesGroup = group);
export const isOpen = (group) => !ofTab.pixiesGroup || ofTab.pixiesGroup === group;

// What the address bar asks for. It comes after the #, which reaches no server.
export function invitation() {
  const [, kind, secret] = location.hash.match(/^#(join|home)=(\w*)/) ?? [];
  if (kind === "join") ofTab.pixiesInvitation = secret;
  hideInvitation();
  return kind && { action: kind === "join" ? "join_group" : "come_home", arguments: { invitation: secret } };
}

// A chat app's "Open in browser" hands over the address alone. A link to a board must not let anyone in.
export function showInvitation() {
  const isOfThisGroup = ofTab.pixiesGroup && ofTab.pixiesInvitation?.startsWith(ofTab.pixiesGroup);
  if (isOfThisGroup && !location.search) history.replaceState(history.state, "", `#join=${ofTab.pixiesInvitation}`);
}

// Before the tab moves on, so that Back joins nothing.
export const hideInvitation = () => location.hash && history.replaceState(history.state, "", here());
