// Draws pixel lettering, portraits and cards. A picture is a string of rows, with a space between them and
// "." for a clear pixel.

const GLYPHS = {
  0: ".###. ##.## ##.## ##.## ##.## ##.## .###.",
  1: ".## ### .## .## .## .## .##",
  2: ".###. ##.## ...## ..##. .##.. ##... #####",
  3: "####. ...## ...## .###. ...## ...## ####.",
  4: "##.## ##.## ##.## ##### ...## ...## ...##",
  5: "##### ##... ####. ...## ...## ...## ####.",
  6: ".###. ##... ##... ####. ##.## ##.## .###.",
  7: "##### ...## ...## ..##. ..##. .##.. .##..",
  8: ".###. ##.## ##.## .###. ##.## ##.## .###.",
  9: ".###. ##.## ##.## .#### ...## ...## .###.",
  "-": ".. .. .. ## .. .. ..",
  "'": "## ## #. .. .. .. ..",
  "!": "## ## ## ## ## .. ##",
  " ": ". . . . . . .",
  N: "##..## ###.## ###### ##.### ##..## ##..## ##..##",
  O: ".####. ##..## ##..## ##..## ##..## ##..## .####.",
};
const PICTURES = {
  hold: ".....#.#... ...#.#.#... ...#.#.#.#. ...#.#.#.#. ##.#######. .#########. ..########. ....#####..",
  reverse: "........#.. ........##. ....####### ..#.....##. .##.....#.. #######.... .##........ ..#........",
  double: ".######.... .#....#.... .#..######. .#..######. .#..######. .#..######. .#########. ....######.",
};
const PORTRAITS = {
  person: "...####... .########. .########. ###k##k### ###k##k### #p######p# ###k##k### .###kk###. .########. ...####...",
  robot: "....oo.... ....gg.... .########. .#kkkkkk#. g#kukkuk#g g#kukkuk#g .#kkkkkk#. .########. .##wwww##. ..######..",
};
const LAID_OVER = {
  worried: ".........u ........uu ........uu",
  bust: ". . . . . . . .u......u. .u......u.",
};
const SVG = "http://www.w3.org/2000/svg";

export const WORDS = JSON.parse(document.body.dataset.words);
export const STILL = matchMedia("(prefers-reduced-motion: reduce)");
export const $ = (id) => document.getElementById(id);

/** Create an element with a class and children. A string among them becomes text, never markup. */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children.filter(Boolean));
  return element;
}

/** Return an SVG of these pictures, each drawn over the one before. */
function pixels(...layers) {
  const svg = document.createElementNS(SVG, "svg");
  const rows = layers[0].split(" ");
  svg.setAttribute("viewBox", `0 0 ${rows[0].length} ${rows.length}`);
  svg.setAttribute("aria-hidden", "true");
  for (const layer of layers) {
    const outlines = {};
    layer.split(" ").forEach((row, y) => {
      [...row].forEach((paint, x) => (outlines[paint] = `${outlines[paint] ?? ""}M${x} ${y}h1v1h-1z`));
    });
    delete outlines["."];
    for (const [paint, outline] of Object.entries(outlines)) {
      const path = svg.appendChild(document.createElementNS(SVG, "path"));
      path.setAttribute("d", outline);
      path.dataset.paint = paint;
    }
  }
  return svg;
}

export const crown = () => pixels("..y.yy.y.. ..yyyyyy.. ..oooooo..");

export function lettering(text) {
  const glyphs = [...String(text)].map((character) => GLYPHS[character].split(" "));
  return pixels(glyphs[0].map((_, y) => glyphs.map((rows) => rows[y]).join(".")).join(" "));
}

export function portrait({ portrait, coat, mood }) {
  const frame = make("span", "portrait", pixels(PORTRAITS[portrait] ?? portrait, LAID_OVER[mood] ?? ""));
  frame.dataset.mood = mood ?? "";
  frame.style.color = `var(--${coat})`;
  return frame;
}

export function cardFace({ card, label, makes }) {
  const picture = card in PICTURES ? pixels(PICTURES[card]) : lettering(card);
  const face = make("span", "card", make("b", "label", label), picture, make("b", "makes", makes));
  face.dataset.card = card;
  return face;
}

/** Return a small card, for a hand that is revealed at a seat. */
export function chip({ card, brief, says }) {
  const face = make("span", "chip", card in PICTURES ? pixels(PICTURES[card]) : brief);
  face.dataset.card = card;
  face.setAttribute("role", "img");
  face.setAttribute("aria-label", says);
  return face;
}


/** Shrink the letters of a name or heading if its longest word does not fit, so that no word is broken. */
export function fitWords() {
  const tags = [...document.querySelectorAll("main:not([hidden]) :is(.name, #headline)")];
  for (const tag of tags) tag.style.fontSize = "";
  const sizes = tags.map((tag) => parseFloat(getComputedStyle(tag).fontSize) * (tag.clientWidth - 2) / tag.scrollWidth);
  const overflowing = tags.map((tag) => tag.scrollWidth > tag.clientWidth);
  tags.forEach((tag, number) => overflowing[number] && (tag.style.fontSize = `${sizes[number]}px`));
}

window.addEventListener("resize", fitWords);
