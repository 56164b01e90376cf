// The fields for a name and a face, which the door and the dialog at the table both have.

import { make, portrait, WORDS } from "./art.js";

/** Makes a form refuse a name that the host would take for none: "You", or one with nothing to see. */
export function checkName(input) {
  const visible = input.value.normalize("NFKC").replace(/[\p{C}\p{Default_Ignorable_Code_Point}\u2800]/gu, "").trim();
  const bad = !visible || WORDS.no_names.includes(visible.toLowerCase());
  input.setCustomValidity(bad && input.value ? WORDS.bad_name : "");
}

/** Fills a group with a radio button for each face, and checks the chosen one. */
export function offerFaces(group, chosen) {
  group.replaceChildren(...Object.entries(WORDS.faces).map(([face, [words, pixels]], number) => {
    const checked = face === chosen || number === 0;
    const choice = Object.assign(make("input", "unseen"), { type: "radio", name: "face", value: face, checked });
    choice.setAttribute("aria-label", words);
    return make("label", "", choice, portrait({ coat: "person-0", portrait: pixels }));
  }));
}

for (const input of document.querySelectorAll("#name, #new-name")) input.addEventListener("input", () => checkName(input));
