// Starts the page, or says that the browser is too old. Old browsers must run it, so it uses only ES5.

// These are the newest features that the page needs. Safari got both in 15.4, along with `submitter`.
if (window.HTMLDialogElement && Array.prototype.at) {
  var page = document.createElement("script");
  page.type = "module";
  page.src = "page.js";
  document.head.appendChild(page);
} else {
  var sentence = document.getElementById("too-old");
  sentence.hidden = false;
  document.body.textContent = ""; // An old browser would otherwise show what is in the dialogs.
  document.body.appendChild(sentence);
}
