// Switches between the screens, and draws those other than the table: the lobby, the guide and the result.

import { $, crown, fitWords, make, portrait, STILL } from "./art.js";
import { setTitle } from "./attention.js";

export function showScreen(name) {
  const changed = $(name).hidden;
  for (const screen of document.querySelectorAll("main")) screen.hidden = screen.id !== name;
  if (name !== "table") {
    Object.assign(document.body.dataset, { danger: "", asked: false });
    setTitle();
  }
  if (changed && name === "table") $("own").before($("reactions"));
  if (changed && name === "result") $("rematch").before($("reactions"));
  fitWords();
  if (changed) $(name).querySelector("[tabindex]")?.focus({ preventScroll: true });
}

/** Give words to a screen reader. */
export function tell(words) {
  if (words) $("told").append(make("p", "", words));
  if ($("told").children.length > 12) $("told").firstChild.remove();
}

export function drawLobby(lobby) {
  $("welcome").textContent = lobby.title;
  $("rules").textContent = lobby.rules;
  $("twist-rule").textContent = lobby.twist;
  $("waiting").textContent = lobby.waiting;
  $("lobby-notice").textContent = lobby.notice;
  $("people").replaceChildren(...lobby.people.map((who) => {
    const item = make("li", "seat", portrait(who), make("bdi", "name", who.name), make("small", "", who.note));
    item.classList.toggle("plays", Boolean(who.you));
    item.classList.toggle("absent", Boolean(who.absent));
    return item;
  }));
  fitWords();
  for (const button of document.querySelectorAll(".sit")) button.hidden = !lobby.may_sit;
  if (lobby.guide) drawGuide(lobby.guide);
}

let cheering;

/** Show a reaction on a screen that has no seats to show it at. */
export function cheer(words) {
  $("cheer").textContent = words;
  clearTimeout(cheering);
  cheering = setTimeout(() => ($("cheer").textContent = ""), 2500);
}

export function showGuide() {
  $("guide").showModal();
  hintAtMore();
}

/** Say whether there is more of the guide to scroll to, because phones hide their scroll bars. */
function hintAtMore() {
  const { scrollTop, scrollHeight, clientHeight } = $("guide");
  $("more").hidden = scrollTop + clientHeight >= scrollHeight - 4;
}

$("guide").addEventListener("scroll", hintAtMore);
window.addEventListener("resize", hintAtMore);

export function drawGuide({ goal, kinds, tip }) {
  $("goal").replaceChildren(...goal.map((words) => make("p", "", words)));
  $("kinds").replaceChildren(...kinds.flatMap(({ kind, name, effect }) => {
    const term = make("dt", "", name);
    term.dataset.card = kind;
    return [term, make("dd", "", effect)];
  }));
  $("tip").textContent = tip;
}

export function showResult(result) {
  $("result").classList.toggle("cheers", result.cheers);
  $("result").classList.toggle("crowd", result.standings.length > 4);
  $("winner").replaceChildren(crown(), portrait(result.standings[0]));
  $("headline").textContent = result.headline;
  $("place").textContent = result.place;
  $("last-round").textContent = result.last_round;
  $("series").textContent = result.series;
  $("standings").replaceChildren(...result.standings.map((who) => make(
    "li", who.you ? "yours" : "", portrait(who), make("bdi", "name", who.name), make("small", "", who.words),
  )));
  $("confetti").replaceChildren(...Array.from({ length: result.cheers && !STILL.matches ? 40 : 0 }, () => {
    const piece = make("i", "");
    piece.style.left = `${Math.random() * 100}%`;
    piece.style.animationDelay = `${Math.random() * 2.5 - 1}s`;
    return piece;
  }));
  showScreen("result");
}
