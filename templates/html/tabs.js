// One document at a time. The address's fragment is the only state, so links and the back button work.
document.documentElement.classList.add("js");
history.scrollRestoration = "manual";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);
const ready = (start) => addEventListener("DOMContentLoaded", start);

function addressed() {
  try {
    return byId(decodeURIComponent(location.hash.slice(1)));
  } catch {
    return null; // a fragment that is not valid percent-encoding
  }
}

function route(event) {
  const target = addressed();
  const panel = target?.closest(".panel") ?? document.querySelector(".panel");
  for (const tab of all(".tabs a")) {
    const chosen = tab.hash === `#${panel.id}`;
    tab.ariaSelected = chosen;
    tab.tabIndex = chosen ? 0 : -1;
    byId(tab.hash.slice(1)).classList.toggle("current", chosen);
    if (chosen && event && target === panel) tab.focus({ preventScroll: true }); // following a link took it away
    if (chosen) tab.parentElement.scrollLeft = tab.offsetLeft - tab.parentElement.offsetLeft - 96;
  }
  dispatchEvent(new CustomEvent("routed", { detail: target }));
  if (history.state) scrollTo(0, history.state.scroll);
  else if (target && target !== panel) target.scrollIntoView();
  else scrollTo(0, 0);
}

function rememberScroll() {
  history.replaceState({ scroll: scrollY }, "");
}

function followContents() {
  const links = all(".current .contents a");
  const passed = links.filter((link) => byId(link.hash.slice(1))?.getBoundingClientRect().top < 140);
  for (const link of links) link.ariaCurrent = link === passed.at(-1) ? "location" : null;
}

ready(() => {
  const tabs = all(".tabs a");
  tabs[0].parentElement.role = "tablist";
  for (const [at, tab] of tabs.entries()) {
    tab.role = "tab";
    tab.setAttribute("aria-controls", tab.hash.slice(1));
    byId(tab.hash.slice(1)).role = "tabpanel";
    tab.addEventListener("keydown", (event) => {
      const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 }[event.key];
      if (to === undefined || event.altKey || event.metaKey) return;
      event.preventDefault();
      tabs.at(to).click();
      tabs.at(to).focus();
    });
  }
  document.querySelector(".skip").addEventListener("click", (event) => {
    event.preventDefault();
    document.querySelector(".current").focus();
  });
  if (matchMedia("(max-width: 62rem)").matches) for (const list of all(".contents")) list.open = false;

  let resting;
  addEventListener("scroll", () => {
    followContents();
    clearTimeout(resting);
    resting = setTimeout(rememberScroll, 300); // Safari limits how often history may be written
  });
  addEventListener("click", (event) => event.target.closest("a") && rememberScroll(), true);
  addEventListener("hashchange", route);
  route();
});
