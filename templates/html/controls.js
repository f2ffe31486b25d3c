// The evidence marks, the epoch slider and the docket's filter.
ready(() => {
  const marks = byId("marks");
  const mark = () => byId("report").classList.toggle("marked", marks.checked);
  marks?.addEventListener("change", mark);
  if (marks) mark();
});

ready(() => {
  const slider = byId("epoch");
  if (!slider) return;
  const past = byId("past");

  // Each epoch is stored as splices into the one before, last splice first.
  function show() {
    const epochs = JSON.parse(byId("epochs").textContent).slice(0, +slider.value + 1);
    const latest = slider.value === slider.max;
    let html = "";
    for (const [start, end, text] of latest ? [] : epochs.flatMap((epoch) => epoch.splices))
      html = html.slice(0, start) + text + html.slice(end);
    past.lastElementChild.innerHTML = html;
    byId("report").classList.toggle("earlier", !latest);
    const label = latest ? "now" : epochs.at(-1).epoch ? `the end of epoch ${epochs.at(-1).epoch}` : "the first draft";
    for (const output of all(".epoch-name")) output.textContent = label;
    slider.ariaValueText = label;
  }

  function showLatest() {
    slider.value = slider.max;
    show();
  }

  slider.addEventListener("input", show);
  byId("latest").addEventListener("click", () => (showLatest(), slider.focus()));
  addEventListener("routed", ({ detail }) => detail?.closest("#present") && showLatest());
});

ready(() => {
  const form = byId("filter");
  if (!form) return;

  function filter() {
    const { words, ...chosen } = Object.fromEntries(new FormData(form));
    const gaps = all("#docket .gap");
    for (const gap of gaps)
      gap.hidden =
        Object.entries(chosen).some(([name, value]) => value && gap.dataset[name] !== value) ||
        !gap.textContent.toLowerCase().includes(words.trim().toLowerCase());
    byId("shown").textContent = gaps.filter((gap) => !gap.hidden).length;
  }

  form.addEventListener("input", filter);
  form.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("routed", ({ detail }) => detail?.hidden && (form.reset(), filter()));
});
