// Joins the table, shows the host's frames in order, and sends back what the player does.

import { $, cardFace, lettering } from "./art.js";
import * as line from "./line.js";
import { drawGuide, drawLobby, remark, showFrame, showScreen, slots, tell } from "./table.js";

const WORDS = JSON.parse(document.body.dataset.words);
const DOUBLE_TAP = 500; // milliseconds in which another tap on a card is part of the first

let code = location.pathname.match(/\/([a-z0-9]{6})\/?$/i)?.[1].toLowerCase() ?? location.hash.slice(1);
let ticket = recall(`table ${code}`); // the name, whether to watch, and the seat's secret
let queue = [];
let showing = false;
let justAdmitted = false;
let frame = null;
let questioned = null;
let unanswered = null; // a play that the host may not have heard
const resting = [];

// Storage may be forbidden. Then only a reload loses the seat.
function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`ono99 ${key}`));
  } catch {
    return null;
  }
}

function remember(key, value) {
  try {
    if (value) localStorage.setItem(`ono99 ${key}`, JSON.stringify(value));
    else localStorage.removeItem(`ono99 ${key}`);
  } catch {
    // see above
  }
}

function join() {
  line.open({
    hello: () => ({
      is: "hello", version: Number(document.body.dataset.protocol), code,
      secret: null, ...ticket, insist: true, page: document.documentElement.lang,
    }),
    hear,
    lost: () => ($("offline").textContent = WORDS.offline),
  });
}

function hear(message) {
  $("offline").textContent = "";
  if (message.is === "admitted") {
    justAdmitted = true;
    ticket.secret = message.secret;
    remember(`table ${code}`, ticket);
  } else if (message.is === "farewell") {
    showDoor(message.why);
  } else if (message.is === "lobby") {
    drawLobby(message);
    if (justAdmitted && !message.table) showScreen("lobby");
    justAdmitted = false;
  } else if (message.is === "table") {
    // The host refuses a play for any move but the current one, so sending it again is safe.
    if (sameMove(message, unanswered)) line.send(unanswered.message);
    else unanswered = null;
    queue = [...queue.filter((each) => each.game === message.game || each.result), message];
    if (message.guide) drawGuide(message.guide);
    showQueue();
  } else if (message.is === "hint" && sameMove(message, frame) && !unanswered) {
    questioned = null;
    say(message.words, "advice", message.slot);
  }
}

const sameMove = (one, other) => one.game === other?.game && one.move === other.move;
const command = (game, command) => ({ is: "command", game, command });

async function showQueue() {
  if (showing) return;
  showing = true;
  while (queue.length) {
    // The others play on, so a page that is a lap behind hurries. Far behind, or unseen, it skips.
    const laps = queue.filter((each) => each.settled).length / (queue[0].seats.length + 2);
    if (document.hidden || (laps > 4 && ["deal", "turn"].includes(queue[0].moment))) queue = queue.slice(-1);
    const next = (frame = queue.shift());
    questioned = null;
    await showFrame(next, laps > 1 && next.actor !== next.you ? 0.4 : 1);
    if (next.settled) line.send(command(next.game, { is: "shown", move: next.move }));
  }
  showing = false;
}

function say(words, tone, slot) {
  remark(words, tone, slot);
  tell(words);
}

const mayPlay = () => frame?.asks && !queue.length && !unanswered;

function pick(slot) {
  const again = resting[slot];
  clearTimeout(again);
  if (again || mayPlay()) {
    slots[slot].dataset.resting = "";
    resting[slot] = setTimeout(() => {
      resting[slot] = null;
      delete slots[slot].dataset.resting;
    }, DOUBLE_TAP);
  }
  if (again || !mayPlay()) return;
  const { game, move, you, hand } = frame;
  const card = hand[slot];
  if (!card.legal || (card.question && questioned !== slot)) {
    questioned = slot;
    say(card.legal ? card.question : card.says, "warning", slot);
    return;
  }
  unanswered = { game, move, message: command(game, { is: "play", seat: you, move, slot }) };
  line.send(unanswered.message);
  remark("", "", slot);
}

function askHint() {
  if (mayPlay() && frame.asks.hint) line.send({ is: "hint", game: frame.game, move: frame.move });
}

function showDoor(why) {
  const seatWaits = why === "left" && Number.isInteger(frame?.you) && !frame.result;
  $("watch").hidden = seatWaits;
  line.close();
  queue = [];
  frame = unanswered = null;
  if (["closed", "wrong-code", "left"].includes(why) && !seatWaits) remember(`table ${code}`, null);
  $("guide").close();
  $("farewell").textContent = WORDS[why] ?? "";
  $("offline").textContent = "";
  $("code-row").hidden = Boolean(code) && why !== "wrong-code";
  $("code").value = code;
  $("name").value = recall("name") ?? ticket?.name ?? "";
  showScreen("door");
}

$("form").addEventListener("submit", (event) => {
  event.preventDefault();
  const name = $("name").value.trim();
  const typed = $("code").value.trim().toLowerCase();
  if (typed !== code) history.replaceState(null, "", new URL(`./#${typed}`, location.href)); // for a reload
  code = typed;
  ticket = { ...recall(`table ${code}`), name, watch: event.submitter === $("watch") };
  remember("name", name);
  join();
});

for (const button of document.querySelectorAll(".leave")) {
  button.addEventListener("click", () => {
    line.send({ is: "leave" });
    showDoor("left");
  });
}
slots.forEach((button, slot) => button.addEventListener("click", () => pick(slot)));
$("hint").addEventListener("click", askHint);
for (const button of document.querySelectorAll(".how")) {
  button.addEventListener("click", () => $("guide").showModal());
}
$("close").addEventListener("click", () => $("guide").close());
document.addEventListener("keydown", (event) => {
  if (event.repeat && !$("table").hidden && event.key === "Enter") event.preventDefault();
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || $("table").hidden || $("guide").open) return;
  const digit = /^(?:Digit|Numpad)([1-4])$/.exec(event.code); // by place, for AZERTY too
  if (digit) pick(digit[1] - 1);
  else if (event.key.toLowerCase() === "h") askHint();
});

$("logo").append(lettering("O'NO 99"));
$("fan").append(...["7", "reverse", "99", "hold", "-10"].map((card) => cardFace({ card })));
if (ticket) join();
else showDoor();
