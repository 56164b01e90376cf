// Starts the page, or says that the browser is too old. So this file uses nothing newer than ES5.

// The newest things that the page cannot do without. Safari got both in 15.4, along with `submitter`.
if (window.HTMLDialogElement && Array.prototype.at) {
  var page = document.createElement("script");
  page.type = "module";
  page.src = "page.js";
  document.head.appendChild(page);
} else {
  var sentence = document.getElementById("too-old");
  sentence.hidden = false;
  document.body.textContent = ""; // or it would show what is in the dialogs
  document.body.appendChild(sentence);
}
