// Runs inside the report panel. The report's own script is report.js, copied in when packaging.
const editor = acquireVsCodeApi();

window.addEventListener("message", ({ data }) => {
  if (data.html === undefined) {
    document.body.textContent = data.text;
    return;
  }
  const page = new DOMParser().parseFromString(data.html, "text/html");
  document.getElementById("report-style").textContent = page.querySelector("style").textContent;
  const save = Object.assign(document.createElement("button"), { textContent: "Save to print or share" });
  save.addEventListener("click", () => editor.postMessage({ kind: "save" }));
  page.querySelector("main").append(save);
  document.body.replaceChildren(page.querySelector("main"));
});

document.addEventListener("click", ({ target }) => {
  const place = target.closest("[data-start]")?.dataset;
  if (place) {
    editor.postMessage({ kind: "jump", start: Number(place.start), end: Number(place.end) });
  }
});

editor.postMessage({ kind: "ready" });
