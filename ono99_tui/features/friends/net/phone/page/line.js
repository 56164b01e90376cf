// Keeps the connection to the host. It reconnects by itself until it is closed.

const PAUSES = [300, 1000, 2000, 3000];
const PULSE = 5000; // The host sends something at least this often.
const TRIES_BEFORE_ADVICE = 3;

let socket, timer, listener;
let tries = 0;
let heardAt = 0;

/**
 * Connect to the host. The listener has `hello()` for each new connection, `hear(message)` and `lost(why)`.
 */
export function open(newListener) {
  listener = newListener;
  tries = 0;
  connect();
}

export function close() {
  listener = null;
  detach()?.close();
}

export const isOpen = () => socket?.readyState === WebSocket.OPEN && navigator.onLine;

export function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

/** Stop listening to the current socket, and return it without closing it. */
function detach() {
  const old = socket;
  clearTimeout(timer);
  if (old) old.onopen = old.onmessage = old.onclose = null;
  socket = null;
  return old;
}

function connect() {
  if (!listener) return;
  // The host closes the old socket when the new one says hello. Closing it here would show as "away".
  const old = detach();
  if (old?.readyState !== WebSocket.OPEN) old?.close();
  socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
  socket.onopen = () => send(listener.hello());
  socket.onclose = retry;
  socket.onmessage = ({ data }) => {
    tries = 0;
    heardAt = Date.now();
    expectNews();
    listener.hear(JSON.parse(data));
  };
  expectNews();
}

/** Restart the timer that reconnects if the host stays silent. */
function expectNews() {
  clearTimeout(timer);
  timer = setTimeout(retry, 2.4 * PULSE);
}

function retry() {
  detach()?.close();
  timer = setTimeout(connect, PAUSES[Math.min(tries++, PAUSES.length - 1)]);
  if (tries < TRIES_BEFORE_ADVICE) listener.lost("offline");
  else diagnose();
}

/**
 * Tell the listener whether the socket is blocked or the host is unreachable. A page is not told why a socket
 * fails, but if a plain request gets through, the host is there.
 */
async function diagnose() {
  const reached = await Promise.race([
    fetch("icon.svg").then((answer) => answer.ok, () => false),
    new Promise((giveUp) => setTimeout(giveUp, 1.2 * PULSE, false)),
  ]);
  if (tries >= TRIES_BEFORE_ADVICE) listener?.lost(reached ? "blocked" : "unreachable");
}

// Reconnect if the socket is closed or silent. After the phone was locked, it may look open and be dead.
function check() {
  if (socket?.readyState !== WebSocket.OPEN || Date.now() - heardAt > 1.2 * PULSE) connect();
}

document.addEventListener("visibilitychange", () => document.hidden || check());
window.addEventListener("online", connect);
