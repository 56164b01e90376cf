// Draws the host's frames, and the moments between them.

import { $, cardFace, chip, fitWords, lettering, make, portrait, STILL, WORDS } from "./art.js";
import { callPlayer, setTitle, wants } from "./attention.js";
import { showScreen, tell } from "./sheets.js";

/** Each moment stays for this many milliseconds, after any flight of its card. */
const LINGER = {
  deal: 450, play: 330, slam: 750, turn: 60, reverse: 550, double: 550,
  bust: 1000, token: 750, out: 900, reveal: 2000, won: 1500,
};
const FLIGHT = 240;
const STAMPS = { slam: "99!", bust: "O'NO!" };

export const slots = [...$("hand").children];
let shown = null;
let lobby = { absent: [], holdups: {}, reactions: {}, faces: {} };
let secondOfTwo = false;
let counting, stamping, noticing;

const pause = (ms) => new Promise((done) => setTimeout(done, ms));
const seatOf = (number) => document.querySelector(`[data-seat="${number}"]`);

function animate(element, keyframes, options) {
  if (element && !STILL.matches) element.animate(keyframes, { easing: "ease-out", ...options });
}

/** Store the latest lobby, and show what it says about the people at their seats. */
export function setLobby(latest) {
  const wasCovered = lobby.covered;
  lobby = latest;
  if (!shown) return;
  drawSeats(shown);
  drawOwnState(shown);
  if (!shown.asks || lobby.covered) remark(status(shown), "");
  else if (wasCovered) remark(shown.asks.words, "");
}

/** Show words in place of the caption for `ms` milliseconds. */
export function notice(words, ms = 8000) {
  if (!words) return;
  $("notice").textContent = words;
  clearTimeout(noticing);
  noticing = setTimeout(() => ($("notice").textContent = ""), ms);
}

/** Draw a frame, and resolve when its moment is over. `tempo` is 1, or less to catch up. */
export async function showFrame(frame, tempo) {
  const flies = frame.moment === "play" || frame.moment === "slam";
  const before = shown;
  shown = frame;
  showScreen("table");
  drawSeats(frame);
  drawHand(frame);
  if (flies) {
    fly(frame, FLIGHT * tempo);
    await pause(FLIGHT * tempo);
  }
  drawMiddle(frame, flies && before ? before.total : frame.total);
  markMoment(frame);
  if (frame.moment === "bust") $("notice").textContent = ""; // The caption matters more.
  notice(frame.notice);
  tell(frame.notice);
  tell(frame.told);
  if (frame.asks) tell(`${frame.asks.title}. ${frame.asks.words}`);
  else await pause(LINGER[frame.moment] * tempo);
  if (frame.asks && !secondOfTwo && !lobby.covered) callPlayer();
  if (frame.settled) secondOfTwo = Boolean(frame.asks?.twice);
}

/** Show advice or a question, and lift the card that it is about. */
export function remark(words, tone, slot) {
  $("words").textContent = words;
  $("own").dataset.tone = tone;
  slots.forEach((button, each) => button.classList.toggle("lifted", each === slot));
}

function drawSeats({ seats, you }) {
  const items = seats.map((seat, number) => {
    const tokens = make("span", "tokens", ...seat.tokens.map((kept) => make("i", kept ? "kept" : "")));
    const shows = seat.shows.length && number !== you && make("span", "shows", ...seat.shows.map(chip));
    const absence = seat.person && lobby.absent[number];
    const reaction = wants.reactions && lobby.reactions[number];
    const counts = lobby.countdown?.seat === number && number !== you;
    const says = reaction ? make("span", "remark reaction", reaction) : seat.remark && make("span", "remark", seat.remark);
    const item = make(
      "li", "seat", make("span", "face", portrait({ ...seat, portrait: lobby.faces[number] ?? seat.portrait }), says), make("bdi", "name", seat.name), tokens, shows,
      seat.tokens.length && make("span", "unseen", seat.wealth),
      make("small", "", counts ? String(lobby.countdown.seconds) : absence || seat.note),
    );
    item.classList.toggle("counts", counts);
    item.dataset.seat = number;
    item.dataset.mood = seat.mood;
    item.style.setProperty("--coat", `var(--${seat.coat})`);
    item.classList.toggle("plays", seat.plays);
    item.classList.toggle("absent", Boolean(absence));
    return item;
  });
  // The other seats run clockwise from the player's left.
  const others = you === null ? items : [...items.slice(you + 1), ...items.slice(0, you)];
  $("seats").replaceChildren(...others);
  $("seats").classList.toggle("crowd", others.length > 4);
  $("me").replaceChildren(...(you === null ? [] : [items[you]]));
  fitWords();
}

/** Return what to say while it is not this player's turn. */
function status({ seats, you, status }) {
  if (lobby.covered) return WORDS.covered;
  const holdup = lobby.holdups[seats.findIndex((seat) => seat.plays)];
  return holdup || (you === null && lobby.later ? `${status} ${lobby.later}` : status);
}

function drawOwnState({ asks, you, only_bots: onlyBots }) {
  const asked = Boolean(asks) && !lobby.covered;
  if (!$("table").hidden) document.body.dataset.asked = asked;
  $("title").textContent = asked ? asks.title : "";
  $("clock").textContent = asked && lobby.countdown?.seat === you ? lobby.countdown.seconds : "";
  $("hint").hidden = !(asked && asks.hint);
  $("back").hidden = !lobby.covered;
  $("skip").hidden = !onlyBots;
}

function drawHand(frame) {
  const { hand, asks } = frame;
  drawOwnState(frame);
  setTitle(asks?.title);
  // The guide may cover the table, so its button announces the turn too.
  $("close").dataset.asks = asks ? ` · ${asks.title}` : "";
  $("hand").hidden = !hand.length;
  remark(asks && !lobby.covered ? asks.words : status(frame), "");
  slots.forEach((button, slot) => {
    const card = hand[slot];
    const drawn = card && !button.firstChild;
    button.replaceChildren(...(card ? [cardFace(card)] : []));
    button.classList.toggle("busts", card?.safe === false);
    button.setAttribute("aria-label", card?.says ?? "");
    button.setAttribute("aria-disabled", !asks);
    if (drawn) animate(button, { transform: ["translateY(-40%) rotateY(90deg)", "none"] }, { duration: 220 });
  });
}

/** Draw the middle of the table. The total counts to its new value, starting at `from`. */
function drawMiddle(frame, from) {
  document.body.dataset.danger = frame.danger;
  for (const id of ["round", "twist", "going", "spare", "caption", "stock", "gone"]) $(id).textContent = frame[id];
  $("arrow").classList.toggle("back", frame.direction < 0);
  $("gauge").firstChild.style.width = `${Math.min(100, Math.max(0, frame.gauge))}%`;
  $("pile").replaceChildren(...(frame.pile ? [cardFace(frame.pile)] : []));
  $("total").setAttribute("aria-label", frame.total);
  count(STILL.matches ? frame.total : from, frame.total);
}

/** Animate the total from `now` to `to`. */
function count(now, to) {
  clearTimeout(counting);
  $("total").replaceChildren(lettering(now));
  const step = Math.sign(to - now) * Math.ceil(Math.abs(to - now) / 6);
  if (step) counting = setTimeout(() => count(now + step, to), 26);
}

/** Animate the played card from its slot or seat to the pile. */
function fly({ pile, actor, you, hand }, duration) {
  if (STILL.matches) return;
  const source = (actor === you && slots[hand.indexOf(null)]) || seatOf(actor);
  const [from, to] = [source, $("pile")].map((element) => element.getBoundingClientRect());
  const x = from.x + from.width / 2 - to.x - to.width / 2;
  const y = from.y + from.height / 2 - to.y - to.height / 2;
  const start = `translate(${x}px, ${y}px) rotate(25deg) scale(${actor === you ? 1.2 : 0.4})`;
  animate($("pile").appendChild(cardFace(pile)), { transform: [start, "none"] }, { duration });
}

/** Play the stamp and the animations of the frame's moment. */
function markMoment({ moment, actor, seats }) {
  const seat = seatOf(actor);
  const stamp = moment === "reverse" || moment === "double" ? cardFace({ card: moment }) : null;
  $("table").dataset.moment = moment;
  $("stamp").replaceChildren(moment in STAMPS ? lettering(STAMPS[moment]) : (stamp ?? ""));
  clearTimeout(stamping);
  // The stamp must go again, because it covers the total.
  stamping = setTimeout(() => $("stamp").replaceChildren(), LINGER[moment]);
  animate($("stamp"), { transform: ["scale(2.2) rotate(-8deg)", "none"], opacity: [0, 1] }, { duration: 170 });
  if (moment in STAMPS) {
    const shake = [0, -8, 7, -5, 3, 0].map((x) => `translateX(${x}px)`);
    animate($("middle"), { transform: shake }, { duration: 380, delay: 120 });
  }
  if (moment === "reverse") animate(stamp, { transform: ["rotate(-180deg)", "none"] }, { duration: 420 });
  if (moment === "double" || moment === "out") {
    animate(seat, { transform: ["none", "scale(1.18)", "none"] }, { duration: 450 });
  }
  if (moment === "token") {
    const token = seat.querySelector(".tokens").children[seats[actor].tokens.indexOf(false)];
    const gold = { background: "#ffd25e", borderColor: "#ffd25e" };
    const fall = [gold, { ...gold, transform: "scale(3)" }, { transform: "translateY(4rem)", opacity: 0 }];
    animate(token, fall, { duration: 700, easing: "ease-in" });
  }
  if (moment === "deal") {
    const turnUp = { transform: ["translateY(-70%) rotateY(90deg)", "none"] };
    slots.forEach((button, slot) => animate(button, turnUp, { duration: 240, delay: 60 * slot, fill: "backwards" }));
  }
}
