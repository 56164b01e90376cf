// The connection to the host. It comes back by itself until it is closed.

const PAUSES = [300, 1000, 2000, 3000];
const SILENCE = 12000; // more than two of the host's pulses

let socket, timer, listener;
let tries = 0;

/** The listener has `hello()` for each new connection, `hear(message)` and `lost()`. */
export function open(newListener) {
  listener = newListener;
  connect();
}

export function close() {
  listener = null;
  hangUp();
}

export function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function hangUp() {
  clearTimeout(timer);
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
}

function connect() {
  if (!listener) return;
  hangUp();
  socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
  socket.onopen = () => send(listener.hello());
  socket.onclose = retry;
  socket.onmessage = ({ data }) => {
    tries = 0;
    expectNews();
    listener.hear(JSON.parse(data));
  };
  expectNews();
}

function expectNews() {
  clearTimeout(timer);
  timer = setTimeout(retry, SILENCE);
}

function retry() {
  hangUp();
  listener.lost();
  timer = setTimeout(connect, PAUSES[Math.min(tries++, PAUSES.length - 1)]);
}

// After a lock, a socket may look open and be dead.
document.addEventListener("visibilitychange", () => document.hidden || connect());
window.addEventListener("online", connect);
