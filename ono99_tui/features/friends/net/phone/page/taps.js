// Makes sure that a tap or a key acts only on what the player has had time to see.
//
// Whenever a screen, a dialog, a turn or a question appears, the page rests for a moment. A tap that begins
// before the rest is over does nothing, whatever it lands on. So no button needs its own guard against double
// taps.

// A rest lasts this many milliseconds: longer than a double tap, and shorter than it takes to read anything.
const REST = 450;
const root = document.documentElement;
let timer;
let pressed = false;
let pressCounts = false; // This is true if the last press came down on what is showing now.

const isResting = () => "resting" in root.dataset;

/** Ignore taps and keys for a moment, and any press that has already begun. */
export function rest() {
  root.dataset.resting = "";
  pressCounts = false;
  clearTimeout(timer);
  timer = setTimeout(() => delete root.dataset.resting, REST);
}

function ignore(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

document.addEventListener("pointerdown", () => {
  pressed = true;
  pressCounts = !isResting();
}, true);
document.addEventListener("click", (event) => {
  const byPointer = event.detail > 0 && pressed; // A key or a screen reader also clicks, without a press.
  pressed = false;
  if (event.target.closest("button") && (isResting() || (byPointer && !pressCounts))) ignore(event);
}, true);
document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("input") && event.key !== "Enter";
  const moving = /^(Tab|Arrow|Page|Home|End|F\d)/.test(event.key) || event.ctrlKey || event.metaKey || event.altKey;
  if (!typing && !moving && (event.repeat || isResting())) ignore(event);
}, true);

const appearances = new MutationObserver((changes) => {
  if (changes.some(({ target, attributeName, oldValue }) => target.getAttribute(attributeName) !== oldValue)) rest();
});
for (const part of document.querySelectorAll("main, dialog, #go-on")) {
  appearances.observe(part, { attributeFilter: ["hidden", "open"], attributeOldValue: true });
}
