const element = (id) => document.getElementById(id);
const warn = (text) => { element("warning").textContent = text; };

// One entry for each rating, so that two open tabs cannot overwrite each other's work.
const entry = (...path) => JSON.stringify(["reword", study.export, ...path]);
const read = (...path) => localStorage.getItem(entry(...path));
const write = (value, ...path) => localStorage.setItem(entry(...path), value);
addEventListener("error", (event) => warn(`Ratings are not being saved: ${event.message}`));

// Ratings are kept by name, so that people who share a browser do not see each other's.
const rater = () => element("rater").value.trim();
const ratingsOf = (task) => study.columns.map((column) => read(rater(), task, column));
const isFinished = ([task]) => ratingsOf(task).every(Boolean);
const position = () => Number(read(rater(), "position"));
let shown;

function show() {
  const [task, ...sentences] = study.tasks[position()];
  shown = task;
  document.querySelectorAll(".sentence").forEach((p, i) => { p.textContent = sentences[i]; });
  for (const input of element("task").elements) {
    input.checked = read(rater(), task, input.name) === input.value;
    input.disabled = !rater();
  }
  element("position").textContent = `${position() + 1} of ${study.tasks.length}`;
  element("previous").disabled = position() === 0;
  element("next").disabled = position() === study.tasks.length - 1;
  const finished = study.tasks.filter(isFinished).length;
  element("progress").textContent = `${finished} of ${study.tasks.length} sets finished.`;
  element("download").disabled = finished === 0;
  element("unfinished").disabled = finished === study.tasks.length;
  element("rater").placeholder = "needed before rating";
}

function go(to) {
  write(to, rater(), "position");
  show();
  element("task").scrollIntoView();
}

function download() {
  const name = `"${rater().replace(/^[=+@-]/, "'$&").replaceAll('"', '""')}"`;
  const rows = study.tasks.filter(isFinished).map(([task]) => [task, name, ...ratingsOf(task)]);
  const text = [["task", "rater", ...study.columns], ...rows].map((row) => `${row}\n`).join("");
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(["\ufeff", text], { type: "text/csv" }));
  link.download = `${study.export}-${rater().replace(/[^\p{L}\p{N}]+/gu, "_")}.csv`;
  link.click();
}

element("rater").value = read("rater") ?? "";
element("rater").oninput = () => { write(rater(), "rater"); show(); };
element("task").onchange = ({ target }) => { write(target.value, rater(), shown, target.name); show(); };
element("previous").onclick = () => go(position() - 1);
element("next").onclick = () => go(position() + 1);
element("unfinished").onclick = () => go(study.tasks.findIndex((task) => !isFinished(task)));
element("download").onclick = download;
show();
