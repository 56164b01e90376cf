// Sets up the fields for a name and a face, in both the form for joining and the dialog for renaming.

import { make, portrait, WORDS } from "./art.js";

/** Make a form refuse a name that the host would treat as no name: "You", or one with nothing visible. */
export function checkName(input) {
  const visible = input.value.normalize("NFKC").replace(/[\p{C}\p{Default_Ignorable_Code_Point}\u2800]/gu, "").trim();
  const bad = !visible || WORDS.no_names.includes(visible.toLowerCase());
  input.setCustomValidity(bad && input.value ? WORDS.bad_name : "");
}

/** Fill a group with a radio button for each face, and check the chosen one. */
export function offerFaces(group, chosen) {
  group.replaceChildren(...Object.entries(WORDS.faces).map(([face, [words, pixels]], number) => {
    const checked = face === chosen || number === 0;
    const choice = Object.assign(make("input", "unseen"), { type: "radio", name: "face", value: face, checked });
    choice.setAttribute("aria-label", words);
    return make("label", "", choice, portrait({ coat: "person-0", portrait: pixels }));
  }));
}

for (const input of document.querySelectorAll("#name, #new-name")) input.addEventListener("input", () => checkName(input));
