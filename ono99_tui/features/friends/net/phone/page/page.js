// Joins the room, shows the host's frames in order, and sends back what the player does.

import { $, cardFace, lettering, make, WORDS } from "./art.js";
import { callPlayer, play, setTitle, stayAwake, want, wants } from "./attention.js";
import { checkName, offerFaces } from "./forms.js";
import * as line from "./line.js";
import { cheer, drawGuide, drawLobby, showGuide, showResult, showScreen, tell } from "./sheets.js";
import { notice, remark, setLobby, showFrame, slots } from "./table.js";
import { rest } from "./taps.js";
import { codeIn, keep, recall, remember, ticketFor, ticketInUse } from "./ticket.js";

const RESULT_TIME = 7000; // A result stays at least this long before the next game takes its place.

let code = codeIn(location.hash || location.pathname);
let ticket = ticketInUse(code);
let lobby = null;
let queue = []; // These frames and results are still to be shown.
let showing = false;
let justAdmitted = false;
let frame = null; // This is the frame that is showing.
let newest = null; // This is the last frame that came.
let result = null; // This is the last result that came.
let resultShown = null; // This is the id of the game whose result has been shown.
let lookingBack = false; // This is true while the player looks at the last result again.
let leaveResult = null; // Calling this ends the wait on the result screen.
let closed = false; // This is true once the host has closed the room.
let questioned = null; // This is the slot whose card needs a second tap.
let unanswered = null; // This is a play that the host may not have received.

// The connection

function join() {
  keep(ticket);
  closed = false;
  line.open({
    hello: () => ({
      is: "hello", version: Number(document.body.dataset.protocol), page: document.documentElement.lang,
      code, name: ticket.name, watch: ticket.watch, secret: ticket.secret, insist: ticket.joined,
      face: recall("face") ?? "",
    }),
    hear,
    lost,
  });
}

/** Tell the player that the connection is down. `why` is "offline", "blocked" or "unreachable". */
function lost(why) {
  // A proxy that has let this guest in before is not the cause. iCloud Private Relay is reported to be one.
  const words = lobby?.paused || WORDS[why === "blocked" && ticket.joined ? "blocked_again" : why];
  // Setting the same text would make a screen reader say it again.
  if ($("offline").textContent !== words) $("offline").textContent = words;
  if (why !== "offline") setBusy(false);
  if (unanswered) say(WORDS.play_waits, "waiting", unanswered.slot);
}

function hear(message) {
  $("offline").textContent = "";
  if (message.is === "admitted") {
    justAdmitted = true;
    keep(Object.assign(ticket, { secret: message.secret, joined: true, waits: false }));
    setBusy(false);
    stayAwake(true);
  } else if (message.is === "waiting") {
    keep(Object.assign(ticket, { waits: true }));
    setBusy(false);
    forgetTable();
    showScreen("asked");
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
  hangUp({ seatIsInUse: why === "replaced" });
  if (why === "closed" && hasResult) {
    closed = true; // The last round and the result are still shown.
    drawWhatNext();
    tell(WORDS.closed);
  } else showDoor(detail in WORDS ? detail : why);
}

/**
 * Close the connection, and mark the ticket as no longer in use. All tabs share one ticket, so it is left
 * alone if another tab has the seat now.
 */
function hangUp({ seatIsInUse = false } = {}) {
  line.close();
  if (ticket && !seatIsInUse) keep(Object.assign(ticket, { joined: false, waits: false }));
  setBusy(false);
  stayAwake(false);
}

/** Turn this tab's ticket for watching into one for a seat, which belongs to the whole browser. */
function stopWatching() {
  keep({ ...ticket, joined: false });
  keep(Object.assign(ticket, { watch: false }));
}

function hearLobby(message) {
  if (message.countdown?.seconds === 3 && message.countdown.seat === frame?.you) play("hurry");
  const known = (justAdmitted && lobby?.on_arrival) || [];
  const news = (sentences) => sentences.filter((words) => !known.includes(words));
  lobby = { ...message, notice: news(message.notice).join(" "), told: news(message.told) };
  drawLobby(lobby);
  setLobby(lobby);
  notice(lobby.notice);
  lobby.told.forEach(tell);
  for (const { seated, words } of wants.reactions ? lobby.reacted : []) {
    tell(words);
    play("reaction");
    if ($("table").hidden) cheer(words);
    else if (!seated) notice(words, 2500);
  }
  for (const button of $("reactions").children) button.disabled = lobby.reacting;
  if (justAdmitted && !lobby.table) showScreen("lobby");
  justAdmitted = false;
  drawWhatNext();
}

/** Queue a frame. Also repeat a play that may have been lost, and notice if the game was rewound. */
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
  if (ticket.watch && message.you !== null) stopWatching(); // The host has given them a seat.
  if (message.guide) drawGuide(message.guide);
  if (message.asks && !sameMove(message, newest) && !$("result").hidden) callPlayer();
  newest = message;
  queue.push(message);
  showQueue();
}

/**
 * Store a result, and queue it only if it is of the game that was followed. The last result also comes with
 * each new connection.
 */
function hearResult(message) {
  if (lookingBack && message.game !== resultShown) {
    queue = []; // The result that they are looking at is no longer the last one.
    leaveResult();
  }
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
  // The others play on, so a page that is a lap of the table behind speeds up. If it is far behind or hidden,
  // it skips to the game's newest frame.
  const [{ game, seats, moment, only_bots: onlyBots }] = queue;
  const ahead = queue.filter((each) => each.is === "table" && each.game === game);
  const laps = onlyBots ? 0 : ahead.filter((each) => each.settled && !each.only_bots).length / (seats.length + 2);
  if (document.hidden || (laps > 4 && ["deal", "turn"].includes(moment))) queue.splice(0, queue.indexOf(ahead.at(-1)));
  const next = queue.shift();
  if (next.game === resultShown) return; // The host has sent a finished game again, after a new connection.
  frame = next;
  questioned = null;
  if (frame.asks) rest();
  const plays = frame.you !== null && frame.actor === frame.you;
  await showFrame(frame, queue[0]?.asks && plays ? 0.2 : laps > 1 && !plays ? 0.4 : 1);
  reportShown();
}

/**
 * Tell the host that the frame has been shown. That starts the turn clock, so the player's turn is reported
 * only while the page can be seen.
 */
function reportShown() {
  if (frame?.settled && !(frame.asks && document.hidden)) line.send(command(frame.game, { is: "shown", move: frame.move }));
}

document.addEventListener("visibilitychange", () => showing || reportShown());

/**
 * Show a result, and hold back the frames until its time is up or the player goes on. A result that the
 * player asked for has no time limit.
 */
async function showTheEnd(end) {
  if (end.game === resultShown && !$("result").hidden) return;
  resultShown = end.game;
  showResult(end);
  drawWhatNext();
  tell(`${end.headline}. ${end.place}. ${end.last_round} ${end.series}`);
  if (end.cheers && !end.askedFor) play("win");
  lookingBack = Boolean(end.askedFor);
  await new Promise((done) => {
    leaveResult = done;
    if (!end.askedFor) setTimeout(done, RESULT_TIME);
  });
  lookingBack = false;
}

/** Update the text and buttons that lead from a result to the next game. */
function drawWhatNext() {
  const nextHasBegun = Boolean(newest) && newest.game !== resultShown && !closed;
  $("rematch").textContent = closed ? WORDS.closed : nextHasBegun ? "" : `${lobby?.keen ?? ""} ${WORDS.stay}`;
  $("go-on").hidden = !nextHasBegun;
  const turn = nextHasBegun && !lobby?.covered && newest.asks?.title;
  $("go-on").dataset.asks = turn ? ` · ${turn}` : "";
  if (!$("result").hidden) setTitle(turn);
  $("again").hidden = nextHasBegun || closed || Boolean(lobby?.may_sit);
  $("again").disabled = Boolean(lobby?.asked_again);
  $("last-result").hidden = !result || $("table").hidden || result.game === newest?.game;
}

/** Drop the queued frames in which only bots are left, except the one that reveals the last hands. */
function skipTheBots() {
  const last = queue.filter((each) => each.moment === "reveal").at(-1);
  queue = queue.filter((each) => !each.only_bots || each === last);
}

/** Show words beside the hand, and give them to a screen reader. */
function say(words, tone, slot) {
  remark(words, tone, slot);
  tell(words);
}

// What the player does

function tap(slot) {
  if (lobby?.covered) line.send({ is: "take-over" });
  if (mayPlay()) pick(slot);
}

const mayPlay = () => frame?.asks && !queue.length && !unanswered;

/** Play the card in a slot. If it is illegal, or needs a second tap to confirm, say so instead. */
function pick(slot) {
  const { game, move, you, hand } = frame;
  const card = hand[slot];
  if (!card.legal || (card.question && questioned !== slot)) {
    questioned = slot;
    rest();
    say(card.legal ? card.question : card.says, "warning", slot);
    return;
  }
  unanswered = { game, move, slot, message: command(game, { is: "play", seat: you, move, slot }) };
  line.send(unanswered.message);
  if (line.isOpen()) remark("", "", slot);
  else say(WORDS.play_waits, "waiting", slot);
}

function askHint() {
  if (mayPlay() && frame.asks.hint) line.send({ is: "hint", game: frame.game, move: frame.move });
}

/** Return whether the player has a seat in an unfinished game. */
const seatWaits = () => Number.isInteger(newest?.you) && newest.game !== result?.game;

function leave() {
  line.send({ is: "leave" });
  hangUp();
  showDoor("left");
}

// The door

function forgetTable() {
  queue = [];
  lobby = frame = newest = unanswered = resultShown = null;
  leaveResult?.();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** Show the form for joining. `why` is the key of the words that say why the player is back there. */
function showDoor(why) {
  const over = why === "closed" || closed;
  $("watch").hidden = over || (why === "left" && seatWaits());
  forgetTable();
  $("farewell").textContent = over ? WORDS.closed : (WORDS[why] ?? "");
  $("offline").textContent = "";
  $("code-row").hidden = code.length === 6 && why !== "wrong-code" && !over;
  $("code").value = over ? "" : code;
  $("name").value = recall("name") ?? ticket?.name ?? "";
  checkName($("name"));
  offerFaces($("faces"), recall("face"));
  offerJoin();
  showScreen("door");
}

/** Enable the join button only if there is a code. */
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
  // The code goes into the address, so that a reload finds the same room.
  if (typed !== code) history.replaceState(null, "", new URL(`./#${typed}`, location.href));
  code = typed;
  ticket = { ...ticketFor(code, event.submitter === $("watch")), name: $("name").value.trim(), joined: false };
  remember("name", ticket.name);
  remember("face", $("form").face.value);
  setBusy(true);
  join();
});

// Buttons and keys

function onClick(selector, action) {
  for (const button of document.querySelectorAll(selector)) button.addEventListener("click", action);
}

onClick(".leave", () => (seatWaits() ? $("leaving").showModal() : leave()));
onClick("#really-leave", leave);
onClick("#give-up", leave);
onClick(".sit", () => {
  line.send({ is: "sit" });
  stopWatching();
});
onClick("#hint", askHint);
onClick("#back", () => line.send({ is: "take-over" }));
onClick("#skip", skipTheBots);
onClick("#again", () => line.send({ is: "want-again" }));
onClick("#go-on", () => leaveResult());
onClick("#close", () => $("guide").close());
onClick(".how", () => {
  $("at-the-table").hidden = !lobby || closed;
  drawWhatNext();
  showGuide();
});
onClick("#last-result", () => {
  $("guide").close();
  queue = [{ ...result, askedFor: true }, newest];
  showQueue();
});
onClick(".rename", () => {
  $("new-name").value = ticket.name || lobby.name;
  checkName($("new-name"));
  offerFaces($("new-faces"), lobby.face);
  $("renaming").showModal();
});
onClick("#cancel-rename", () => $("renaming").close());
$("renaming").addEventListener("submit", ({ target: form }) => {
  keep(Object.assign(ticket, { name: $("new-name").value.trim() }));
  remember("name", ticket.name);
  remember("face", form.face.value);
  line.send({ is: "rename", name: ticket.name, face: form.face.value });
  $("guide").close();
});
slots.forEach((button, slot) => button.addEventListener("click", () => tap(slot)));

/** Show the player's choices for sound and reactions. */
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
  const covered = $("table").hidden || document.querySelector("dialog[open]");
  if (event.ctrlKey || event.metaKey || event.altKey || covered) return;
  // This reads the key's position, so that the digits work on AZERTY too.
  const place = "1234567890".indexOf(/^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1]);
  if (place >= slots.length && wants.reactions) $("reactions").children[place - slots.length].click();
  else if (place >= 0 && place < slots.length) tap(place);
  else if (event.key.toLowerCase() === "h") askHint();
});

$("logo").append(lettering("O'NO 99"));
$("fan").append(...["7", "reverse", "99", "hold", "-10"].map((card) => cardFace({ card })));
drawWants();
if (ticket) join();
else showDoor();
