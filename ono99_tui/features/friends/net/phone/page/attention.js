// Helps the player notice their turn, with a few tones, the tab's title and a screen that stays awake.

import { recall, remember } from "./ticket.js";

/** These are each tune's notes, in hertz. iPhones do not vibrate, so they depend on sound. */
const TUNES = { turn: [660, 880], hurry: [880], reaction: [520], win: [523, 659, 784, 1047] };

export const wants = { sound: recall("sound") ?? true, reactions: recall("reactions") ?? true };
let audio, wakeLock;
let atTable = false;

/** Turn "sound" or "reactions" on or off, and remember the choice. */
export function want(what, on) {
  wants[what] = on;
  remember(what, on);
}

// A browser allows sound only after a tap, and Safari may want a tap before it keeps the screen awake too.
document.addEventListener("click", () => {
  audio ??= window.AudioContext && new AudioContext();
  askAgain();
}, true);

/**
 * Resume the sound and renew the wake lock. Locking an iPhone interrupts the sound, and any browser takes the
 * wake lock from a hidden page.
 */
function askAgain() {
  if (audio?.state !== "running") audio?.resume().catch(() => null);
  if (!wakeLock || wakeLock.released) stayAwake();
}

export function play(tune) {
  if (!wants.sound || audio?.state !== "running") return;
  TUNES[tune].forEach((frequency, number) => {
    const start = audio.currentTime + 0.11 * number;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(0.25, start + 0.01);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.25);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.25);
  });
}

/** Announce the player's turn with a tune and a vibration. */
export function callPlayer() {
  play("turn");
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
}

export function setTitle(words) {
  document.title = words ? `${words} · O'NO 99` : "O'NO 99";
}

/**
 * Keep the screen awake, or stop doing so. Browsers allow a wake lock only over HTTPS, and take it back
 * whenever the page is hidden.
 */
export async function stayAwake(wanted = atTable) {
  atTable = wanted;
  const lock = wanted && !document.hidden ? await navigator.wakeLock?.request("screen").catch(() => null) : null;
  wakeLock?.release();
  wakeLock = lock;
  if (!atTable) lock?.release(); // The player left while the browser was deciding.
}

document.addEventListener("visibilitychange", () => document.hidden || askAgain());
window.addEventListener("pageshow", askAgain);
