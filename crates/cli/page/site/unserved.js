// No module, since a page that is opened as a file runs none.

if (location.protocol === "file:") {
  const line = /** @type {HTMLElement} */ (document.getElementById("loading"));
  line.className = "message fault";
  line.textContent =
    "This page was opened as a file, and a browser runs it only from a web server. " +
    "Run “python3 -m http.server --bind 127.0.0.1” in its folder, and open the address that it prints.";
}
