// A phone's camera drops the websocket, and Streamlit's uploader then loses the photo without a word.
// So what is chosen there goes the phone page's way: by a plain request, sent again until it is answered.
function sendPhotosPlainly(address) {
  const RETRY_MS = 1000;
  const SEND_AGAIN = 408;
  const note = Object.assign(document.createElement("p"), { id: "sending", role: "status" });
  note.style.cssText = "position: fixed; inset: auto 0 0; z-index: 9999999; margin: 0; padding: 16px; background: #f4dc8a; color: #22301f; font: 600 1rem system-ui";

  async function send(file) {
    const id = crypto.getRandomValues(new Uint32Array(2)).join("");
    const change = { id, group: "", action: "receive_and_seat", arguments: { name: file.name.slice(0, 200) } };
    const request = { method: "POST", body: await file.arrayBuffer(), headers: { "Pixies-Change": encodeURIComponent(JSON.stringify(change)) } };
    for (note.textContent = `Reading ${file.name}…`; ; note.textContent = "Waiting for the connection. Your photo is kept.") {
      const response = await fetch(address, request).catch(() => undefined);
      const reply = response?.status === SEND_AGAIN ? undefined : await response?.json().catch(() => (response.ok ? undefined : {}));
      if (reply) return response.ok ? reply : { error: reply.error ?? `${file.name} was turned away (error ${response.status}).` };
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }

  async function chosen(event) {
    const files = [...(event.target.files ?? [])];
    if (!files.length) return;
    event.stopPropagation();
    document.body.append(note);
    const replies = [];
    for (const file of files) replies.push(await send(file).catch(() => ({ error: `This phone could not read ${file.name}.` })));
    event.target.value = "";
    note.textContent = replies.flatMap(({ error }) => error ?? []).join(" ");
    if (note.textContent) addEventListener("click", () => note.remove(), { once: true });
    else location.search = replies[0].go;
  }

  if (window.sendsPhotosPlainly) return;
  window.sendsPhotosPlainly = true;
  addEventListener("change", chosen, true);
}
