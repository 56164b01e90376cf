// Joins the table, shows the host's frames in order, and sends back what the player does.

import { $, cardFace, lettering, make, portrait, WORDS } from "./art.js";
import { play, stayAwake, want, wants } from "./attention.js";
import * as line from "./line.js";
import { drawGuide, drawLobby, showResult, showScreen, tell } from "./sheets.js";
import { notice, remark, setLobby, showFrame, slots } from "./table.js";
import { codeIn, keep, recall, remember, ticketFor, ticketInUse } from "./ticket.js";

const DOUBLE_TAP = 250; // milliseconds in which another tap on a card is part of the first
const RESULT_TIME = 7000; // how long a result stays, at least, before the next game takes its place

let code = codeIn(location.hash || location.pathname);
let ticket = ticketInUse(code);
let lobby = null;
let queue = []; // frames and results that are still to be shown
let showing = false;
let justAdmitted = false;
let frame = null; // the one that is showing
let newest = null; // the last one that came
let result = null; // the last one that came
let resultShown = null; // its game, once it has been shown
let leaveResult = null; // ends the wait on the result screen
let closed = false;
let questioned = null;
let unanswered = null; // a play that the host may not have heard
let early = null; // the second of two cards, tapped while the first was still flying

// The connection

function join() {
  keep(ticket);
  closed = false;
  line.open({
    hello: () => ({
      is: "hello", version: Number(document.body.dataset.protocol), page: document.documentElement.lang,
      code, name: ticket.name, watch: ticket.watch, secret: ticket.secret, insist: ticket.joined,
      understands: ["restart"], face: recall("face") ?? "",
    }),
    hear,
    lost,
  });
}

function lost(why) {
  // A proxy that has let this guest in before is not the cause. iCloud Private Relay is reported to be one.
  const words = lobby?.paused || WORDS[why === "blocked" && ticket.joined ? "blocked_again" : why];
  if ($("offline").textContent !== words) $("offline").textContent = words; // or it is spoken again
  if (why !== "offline") setBusy(false);
  if (unanswered) say(WORDS.play_waits, "waiting", unanswered.slot);
}

function hear(message) {
  $("offline").textContent = "";
  if (message.is === "admitted") {
    justAdmitted = true;
    keep(Object.assign(ticket, { secret: message.secret, joined: true }));
    setBusy(false);
    stayAwake(true);
  } else if (message.is === "farewell") hearFarewell(message);
  else if (message.is === "lobby") hearLobby(message);
  else if (message.is === "table") hearFrame(message);
  else if (message.is === "result") hearResult(message);
  else if (message.is === "hint" && sameMove(message, frame) && !unanswered) {
    questioned = null;
    say(message.words, "advice", message.slot);
  }
}

function hearFarewell({ why, detail }) {
  const hasResult = result && result.game === newest?.game;
  hangUp();
  if (why === "closed" && hasResult) {
    closed = true; // the last round and the result are still shown
    drawWhatNext();
    tell(WORDS.closed);
  } else showDoor(detail in WORDS ? detail : why);
}

function hangUp() {
  line.close();
  if (ticket) keep(Object.assign(ticket, { joined: false }));
  setBusy(false);
  stayAwake(false);
}

function hearLobby(message) {
  if (message.countdown?.seconds === 3 && message.countdown.seat === frame?.you) play("hurry");
  lobby = message;
  drawLobby(lobby);
  setLobby(lobby);
  notice(lobby.notice);
  lobby.told.forEach(tell);
  for (const { seated, words } of wants.reactions ? lobby.reacted : []) {
    tell(words);
    play("reaction");
    if (!seated) notice(words, 2500);
  }
  for (const button of $("reactions").children) button.disabled = lobby.reacting;
  if (justAdmitted && !lobby.table) showScreen("lobby");
  justAdmitted = false;
  drawWhatNext();
}

function hearFrame(message) {
  if (message.game === newest?.game && message.move < newest.move) {
    message.notice = WORDS.rewound;
    queue = [];
    unanswered = result = resultShown = null;
  }
  // The host refuses a play for any move but the current one, so sending it again is safe.
  if (sameMove(message, unanswered)) line.send(unanswered.message);
  else unanswered = null;
  if (message.game !== newest?.game) skipTheBots();
  if (message.guide) drawGuide(message.guide);
  newest = message;
  queue.push(message);
  showQueue();
}

/** The last result also comes with each new connection. It is shown only for the game that was followed. */
function hearResult(message) {
  result = message;
  if (message.game === newest?.game) queue.push(message);
  showQueue();
}

const sameMove = (one, other) => one.game === other?.game && one.move === other.move;
const command = (game, command) => ({ is: "command", game, command });

// Showing what has come

async function showQueue() {
  drawWhatNext();
  if (showing) return;
  showing = true;
  while (queue.length) {
    if (queue[0].is === "result") await showTheEnd(queue.shift());
    else await showNextFrame();
  }
  showing = false;
}

async function showNextFrame() {
  // The others play on, so a page that is a lap behind hurries. Far behind, or unseen, it skips.
  const [{ game, seats, moment, only_bots: onlyBots }] = queue;
  const ahead = queue.filter((each) => each.is === "table" && each.game === game);
  const laps = onlyBots ? 0 : ahead.filter((each) => each.settled && !each.only_bots).length / (seats.length + 2);
  if (document.hidden || (laps > 4 && ["deal", "turn"].includes(moment))) queue.splice(0, queue.indexOf(ahead.at(-1)));
  const next = queue.shift();
  if (next.game === resultShown) return; // told again after a new connection
  frame = next;
  questioned = null;
  const plays = frame.you !== null && frame.actor === frame.you;
  await showFrame(frame, queue[0]?.asks && plays ? 0.2 : laps > 1 && !plays ? 0.4 : 1);
  if (frame?.settled) line.send(command(frame.game, { is: "shown", move: frame.move }));
  if (frame?.settled && early?.move === frame.move) pick(early.slot);
}

/** No frame is shown until the time is up, or the player goes on. One that they asked for stays. */
async function showTheEnd(end) {
  if (end.game === resultShown && !$("result").hidden) return;
  resultShown = end.game;
  showResult(end);
  drawWhatNext();
  tell(`${end.headline}. ${end.place}. ${end.last_round} ${end.series}`);
  if (end.cheers && !end.askedFor) play("win");
  await new Promise((done) => {
    leaveResult = done;
    if (!end.askedFor) setTimeout(done, RESULT_TIME);
  });
}

function drawWhatNext() {
  const nextHasBegun = Boolean(newest) && newest.game !== resultShown && !closed;
  $("rematch").textContent = closed ? WORDS.closed : nextHasBegun ? "" : `${lobby?.keen ?? ""} ${WORDS.stay}`;
  $("go-on").hidden = !nextHasBegun;
  $("again").hidden = nextHasBegun || closed;
  $("again").disabled = Boolean(lobby?.asked_again);
  $("last-result").hidden = !result || $("table").hidden || result.game === newest?.game;
}

/** Once only bots are left, it goes straight to the last round's hands. */
function skipTheBots() {
  const last = queue.filter((each) => each.moment === "reveal").at(-1);
  queue = queue.filter((each) => !each.only_bots || each === last);
}

function say(words, tone, slot) {
  remark(words, tone, slot);
  tell(words);
}

// What the player does

function tap(slot) {
  if ("resting" in slots[slot].dataset) return;
  slots[slot].dataset.resting = "";
  setTimeout(() => delete slots[slot].dataset.resting, DOUBLE_TAP);
  if (lobby?.covered) line.send({ is: "take-over" });
  if (mayPlay()) pick(slot);
  else if (early && slot !== early.played) early.slot = slot; // the new card in that slot has not been seen
}

const mayPlay = () => frame?.asks && !queue.length && !unanswered;

function pick(slot) {
  early = null;
  if (slot === undefined || !mayPlay()) return;
  const { game, move, you, hand, asks } = frame;
  const card = hand[slot];
  if (!card.legal || (card.question && questioned !== slot)) {
    questioned = slot;
    say(card.legal ? card.question : card.says, "warning", slot);
    return;
  }
  unanswered = { game, move, slot, message: command(game, { is: "play", seat: you, move, slot }) };
  if (asks.twice) early = { move: move + 1, played: slot };
  line.send(unanswered.message);
  if (line.isOpen()) remark("", "", slot);
  else say(WORDS.play_waits, "waiting", slot);
}

function askHint() {
  if (mayPlay() && frame.asks.hint) line.send({ is: "hint", game: frame.game, move: frame.move });
}

const seatWaits = () => Number.isInteger(newest?.you) && newest.game !== result?.game;

function leave() {
  line.send({ is: "leave" });
  hangUp();
  showDoor("left");
}

// The door

function showDoor(why) {
  const over = why === "closed" || closed;
  $("watch").hidden = over || (why === "left" && seatWaits());
  queue = [];
  lobby = frame = newest = unanswered = early = resultShown = null;
  leaveResult?.();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  $("farewell").textContent = over ? WORDS.closed : (WORDS[why] ?? "");
  $("offline").textContent = "";
  $("code-row").hidden = code.length === 6 && why !== "wrong-code" && !over;
  $("code").value = over ? "" : code;
  $("name").value = recall("name") ?? ticket?.name ?? "";
  offerJoin();
  showScreen("door");
}

/** With no code there is nothing to join. */
function offerJoin() {
  $("join").disabled = !$("code").value.trim();
}

function setBusy(busy) {
  $("join").textContent = busy ? WORDS.joining : WORDS.join;
  $("join").disabled = $("watch").disabled = busy;
  $("join").setAttribute("aria-busy", busy);
}

$("code").addEventListener("input", offerJoin);
$("form").addEventListener("submit", (event) => {
  event.preventDefault();
  const typed = codeIn($("code").value);
  const site = $("code").value.match(/https?:\/\/[\w.:[\]-]+(?:\/[\w.~%-]+)*(?=\/#?\w)/i)?.[0];
  if (site && !location.href.startsWith(`${site.toLowerCase()}/`)) return location.assign(`${site}/${typed}`);
  if (typed !== code) history.replaceState(null, "", new URL(`./#${typed}`, location.href)); // for a reload
  code = typed;
  ticket = { ...ticketFor(code, event.submitter === $("watch")), name: $("name").value.trim(), joined: false };
  remember("name", ticket.name);
  setBusy(true);
  join();
});

// Buttons and keys

function onClick(selector, action) {
  for (const button of document.querySelectorAll(selector)) button.addEventListener("click", action);
}

onClick(".leave", () => (seatWaits() ? $("leaving").showModal() : leave()));
onClick("#really-leave", leave);
onClick("#hint", askHint);
onClick("#back", () => line.send({ is: "take-over" }));
onClick("#skip", skipTheBots);
onClick("#again", () => line.send({ is: "want-again" }));
onClick("#go-on", () => leaveResult());
onClick("#close", () => $("guide").close());
onClick(".how", () => {
  $("at-the-table").hidden = !lobby || closed;
  drawWhatNext();
  $("guide").showModal();
});
onClick("#last-result", () => {
  $("guide").close();
  queue = [{ ...result, askedFor: true }, newest];
  showQueue();
});
onClick(".rename", () => {
  $("new-name").value = lobby.name;
  $("renaming").showModal();
});
$("renaming").addEventListener("submit", () => {
  keep(Object.assign(ticket, { name: $("new-name").value.trim() }));
  remember("name", ticket.name);
  line.send({ is: "rename", name: ticket.name });
  $("guide").close();
});
slots.forEach((button, slot) => button.addEventListener("click", () => tap(slot)));

function drawWants() {
  $("sound").setAttribute("aria-pressed", wants.sound);
  $("react").checked = wants.reactions;
  $("reactions").hidden = !wants.reactions;
}

onClick("#sound", () => {
  want("sound", !wants.sound);
  drawWants();
  play("reaction");
});
$("react").addEventListener("change", () => {
  want("reactions", $("react").checked);
  drawWants();
});
$("reactions").append(...Object.entries(WORDS.reactions).map(([kind, words]) => {
  const button = make("button", "", words);
  button.addEventListener("click", () => line.send({ is: "react", kind }));
  return button;
}));

document.addEventListener("keydown", (event) => {
  if (event.repeat && !$("table").hidden && event.key === "Enter") event.preventDefault();
  const covered = $("table").hidden || document.querySelector("dialog[open]");
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || covered) return;
  const place = "1234567890".indexOf(/^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1]); // for AZERTY too
  if (place >= slots.length && wants.reactions) $("reactions").children[place - slots.length].click();
  else if (place >= 0 && place < slots.length) tap(place);
  else if (event.key.toLowerCase() === "h") askHint();
});

$("faces").append(...Object.entries(WORDS.faces).map(([face, [words, pixels]], number) => {
  const checked = face === recall("face") || number === 0;
  const choice = Object.assign(make("input", "unseen"), { type: "radio", name: "face", ariaLabel: words, checked });
  choice.addEventListener("change", () => remember("face", face));
  return make("label", "", choice, portrait({ coat: "person-0", portrait: pixels }));
}));
$("logo").append(lettering("O'NO 99"));
$("fan").append(...["7", "reverse", "99", "hold", "-10"].map((card) => cardFace({ card })));
drawGuide(WORDS.guide);
drawWants();
if (ticket) join();
else showDoor();
