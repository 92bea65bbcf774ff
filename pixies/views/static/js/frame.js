// The element that holds the views. A page may move it into a shadow root, so nothing is looked up in the document.

export const frame = document.getElementById("frame");
export const byId = (id) => (id ? frame.querySelector(`#${CSS.escape(id)}`) : null);
export const root = byId("pixies");
export const focused = () => frame.getRootNode().activeElement;
