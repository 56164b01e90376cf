// Reads a room's code, and stores the player's choices and tickets in the browser. A ticket holds what is
// needed to join one room again: its code, a secret, a name, and whether the player only watches.

/** Return the code in a link, or a code on its own, without whatever a chat has put round it. */
export function codeIn(text) {
  const link = text.split(/\s+/).find((word) => word.includes("/"))?.replace(/\?.*/, "");
  const found = link ? link.match(/\/#?([a-z0-9]+)[^/]*\/?[^/a-z0-9]*$/i) : text.match(/([a-z0-9]+)/i);
  return found?.[1].toLowerCase() ?? "";
}

// Storage may be forbidden. Then things are remembered until the page is reloaded.
const fallback = new Map();

export function recall(key, storage = "localStorage") {
  try {
    return JSON.parse(window[storage].getItem(`ono99 ${key}`)) ?? fallback.get(key);
  } catch {
    return fallback.get(key);
  }
}

export function remember(key, value, storage = "localStorage") {
  try {
    window[storage].setItem(`ono99 ${key}`, JSON.stringify(value));
  } catch {
    fallback.set(key, value);
  }
}

// A seat belongs to the whole browser. Watching belongs to one tab, so that it never takes the seat over.
const placeOf = (code, watch) => (watch ? [`watching ${code}`, "sessionStorage"] : [`table ${code}`]);

/**
 * Return the stored ticket for a room, or a new one. The secret is made here and stored before the first
 * hello, so that the host recognises the guest if that hello is sent twice.
 */
export function ticketFor(code, watch) {
  const secret = Array.from(crypto.getRandomValues(new Uint32Array(6)), (n) => n.toString(16).padStart(8, "0")).join("");
  return { secret, joined: false, ...recall(...placeOf(code, watch)), code, watch };
}

/** Store a ticket. */
export function keep(ticket) {
  const [key, storage] = placeOf(ticket.code, ticket.watch);
  remember(key, ticket, storage);
}

/** Return the ticket with which a reload goes back to the room or to waiting for the host, or null. */
export function ticketInUse(code) {
  for (const watch of [true, false]) {
    const stored = recall(...placeOf(code, watch));
    if (stored?.joined || stored?.waits) return ticketFor(code, watch);
  }
  return null;
}
