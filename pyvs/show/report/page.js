"use strict";
// Shows one section at a time. The address says which, so that a link can lead to a step.
const sections = [...document.querySelectorAll("section")];
const controls = document.querySelector(".controls");
const [back, all, next] = controls.querySelectorAll("button");
let current = sections[0];
let stepping = true;

// With its id gone, the browser cannot scroll a section's header out of sight.
for (const section of sections) {
  section.dataset.anchor = "#" + section.id;
  section.removeAttribute("id");
}

const at = (anchor) => sections.find((section) => section.dataset.anchor === anchor);
const siblings = () => [...current.parentNode.querySelectorAll("section")];

function show(section) {
  current = section;
  const article = current.parentNode;
  document.body.classList.toggle("stepping", stepping);
  for (const other of sections) {
    other.hidden = stepping && other !== current;
    other.parentNode.hidden = stepping && other.parentNode !== article;
  }
  for (const link of document.querySelectorAll("nav a")) {
    const target = at(link.hash);
    const here = link.closest(".classes") ? target.parentNode === article : target === current;
    link.ariaCurrent = here ? "true" : null;
    if (here) link.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
  back.ariaDisabled = current === siblings()[0];
  next.ariaDisabled = current === siblings().at(-1);
  all.ariaPressed = !stepping;
  if (stepping) scrollTo(0, 0);
  else current.scrollIntoView();
}

function go(section) {
  if (!section) return;
  history.replaceState(null, "", section.dataset.anchor);
  show(section);
}

const move = (by) => go(siblings()[siblings().indexOf(current) + by]);
const follow = () => show(at(location.hash) ?? sections[0]);

back.onclick = () => move(-1);
next.onclick = () => move(1);
all.onclick = () => {
  stepping = !stepping;
  show(current);
};
addEventListener("click", (event) => {
  const link = event.target.closest("nav a");
  if (!link) return;
  event.preventDefault();
  go(at(link.hash));
});
addEventListener("keydown", (event) => {
  const keys = { ArrowLeft: () => move(-1), ArrowRight: () => move(1) };
  // While all steps are shown, these keys scroll as usual. A presenter's clicker sends the first two.
  if (stepping) {
    keys.PageUp = keys.ArrowLeft;
    keys.PageDown = keys.ArrowRight;
    keys.Home = () => go(siblings()[0]);
    keys.End = () => go(siblings().at(-1));
  }
  if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  keys[event.key]();
});
addEventListener("hashchange", follow);
controls.hidden = false;
follow();
