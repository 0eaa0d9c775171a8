// The socket to the laptop. It calls again after any silence, for as long as the party is on.

const RETRY_MS = 600;

export function openLine({ hello, hear, onTrouble, silenceMs }) {
  let socket = null;
  let timer = 0;

  function after(delayMs, act) {
    clearTimeout(timer);
    timer = setTimeout(act, delayMs);
  }

  // At once: on dead Wi-Fi the browser would wait long for the other end's answer.
  function hangUp() {
    clearTimeout(timer);
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }

  function lose() {
    onTrouble();
    callLater();
    // A socket never learns why it was refused, but a request does. The reload says that the party is over.
    fetch("words.json", { method: "HEAD" }).then(
      (answer) => answer.status === 404 && location.reload(),
      () => {},
    );
  }

  function callLater() {
    hangUp();
    after(RETRY_MS, call);
  }

  function call() {
    hangUp();
    socket = new WebSocket(new URL("socket", location.href.split("#")[0].replace(/^http/, "ws")));
    socket.onopen = () => send(hello());
    socket.onclose = lose;
    socket.onmessage = (event) => {
      after(silenceMs, lose);
      hear(JSON.parse(event.data));
    };
    after(silenceMs + 1000, lose);
  }

  function send(message) {
    if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  }

  return { call, callLater, hangUp, send };
}
