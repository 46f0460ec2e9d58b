// Every price and chance was put in at export. This only ticks, adds up, and spells the line that line.py reads.
"use strict";

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

const shown = (hundredths) => (hundredths / 100).toLocaleString("en");
const chosen = (track) => track.steps.slice(0, track.ticked);
const chosenOf = (track, kind) => track.children.filter((child) => child.kind === kind && child.ticked);

// ---- What goes with what ----

function fits(track, rung) {
  const filled = (kind) => chosenOf(track, kind).flatMap(chosen).filter((step) => step.fills).length;
  return (
    track.children.every((child) => !child.ticked || child.rung <= rung) &&
    Object.entries(track.room).every(([kind, room]) => !filled(kind) || filled(kind) <= room[rung]) &&
    track.children.every((child) => chosen(child).every((step) => costOf(track, child, step) !== null))
  );
}

function costOf(track, child, step) {
  return step.included !== null && chosenOf(track, child.kind).every((other, place) => place || other === child)
    ? step.included
    : step.cost;
}

// The lowest rung, from the one that is ticked, that holds all the ticked children.
function rungFor(track) {
  for (let rung = track.ticked; rung <= track.steps.length; rung++) if (fits(track, rung)) return rung;
  return null;
}

function canTick(track, child, count) {
  const before = child.ticked;
  child.ticked = count;
  const possible = rungFor(track) !== null;
  child.ticked = before;
  return possible;
}

function tickLevel(track, count) {
  track.ticked = count;
  for (const child of [...track.children].reverse()) while (child.ticked && !fits(track, count)) child.ticked--;
  for (const kind of count ? track.needs : []) {
    if (!chosenOf(track, kind).length) tickChild(track, track.children.find((child) => child.kind === kind), 1);
  }
}

function tickChild(track, child, count) {
  if (!canTick(track, child, count)) return;
  child.ticked = count;
  const orphaned = !count && track.needs.includes(child.kind) && !chosenOf(track, child.kind).length;
  tickLevel(track, orphaned ? 0 : rungFor(track));
}

// ---- Adding up ----

function totals(plan) {
  const sums = new Map();
  const add = (step, cost) => sums.set(step.pool, (sums.get(step.pool) || 0) + cost);
  for (const track of plan.tracks) {
    for (const step of chosen(track)) add(step, step.cost);
    for (const child of track.children) for (const step of chosen(child)) add(step, costOf(track, child, step));
  }
  return [...sums];
}

function outlook(plan, [pool, cost], several) {
  const left = plan.pools[pool].has - cost;
  const amount = shown(Math.abs(left)) + (several ? ` ${plan.pools[pool].name}` : "");
  if (left >= 0) return `${amount} left`;
  if (pool !== plan.main || !plan.pace || plan.pace[0] <= 0) return `${amount} short`;
  const arcs = Math.ceil((-left * plan.pace[1]) / plan.pace[0]);
  return `${amount} short, about ${arcs} ${arcs === 1 ? "arc" : "arcs"} to go`;
}

// ---- The line ----

function crc32(text) {
  let crc = -1;
  for (const letter of text) {
    crc ^= letter.charCodeAt(0);
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return (~crc >>> 0).toString(16).padStart(8, "0");
}

// Commas, brackets and stars mean something in a want, so a typed name has none.
const typed = (child) => child.input.value.replace(/[\s,()*]+/g, " ").trim();

// In signs that no chat app or shell acts on.
function spelt(text, plain) {
  const sign = (byte) => (byte === 32 ? "+" : `%${byte.toString(16).padStart(2, "0")}`);
  const letter = (byte) => String.fromCharCode(byte);
  return [...new TextEncoder().encode(text)].map((b) => (plain.test(letter(b)) ? letter(b) : sign(b))).join("");
}

const speltId = (id) => spelt(id, /[a-z0-9/+-]/i);
const keyOf = (track) => speltId(track.id) + (track.blank ? `:${spelt(typed(track), /[a-z0-9]/i)}` : "");

function lineOf(plan, purpose) {
  const ticked = plan.tracks.flatMap((track) => [track, ...track.children]).filter((track) => track.ticked);
  const checked = [
    `no.${plan.hero} as ${purpose}`,
    ...ticked.map((track) => `${keyOf(track)}=${chosen(track).pop().level}`),
    ...totals(plan).map(([pool, cost]) => `total ${cost / 100} in ${speltId(pool)}`),
    `code ${plan.campaign}`,
  ].join(", ");
  const name = plan.name.replace(/[^\p{L}\p{M}\p{N}]+/gu, " ").trim() || "hero";
  return `Plan for ${name} ${checked}-${crc32(checked.replaceAll(" ", ""))}`;
}

// ---- Drawing ----

function drawRow(plan, track, parent, changed) {
  const title = parent ? `${parent.name} (${track.name})` : track.name;
  const tick = (count) => {
    if (parent) tickChild(parent, track, count);
    else tickLevel(track, count);
    changed();
  };
  track.ticked = 0;
  track.boxes = track.steps.map((step, place) => {
    const box = Object.assign(make("input"), { type: "checkbox" });
    box.setAttribute("aria-label", `${title} ${step.label}`);
    box.addEventListener("change", () => tick(box.checked ? place + 1 : place));
    return { box, price: make("small") };
  });
  const chips = track.boxes.map(({ box, price }, place) =>
    make("label", "chip", box, make("b", "", track.steps[place].label), price),
  );
  let name = make("span", "name", track.name, " ", make("small", "", parent ? track.what : track.now));
  if (track.blank) {
    name = track.input = Object.assign(make("input", "name"), { type: "text", placeholder: track.name, maxLength: 60 });
    name.setAttribute("aria-label", `${title} name`);
    name.addEventListener("input", () => tick(typed(track) ? track.ticked || 1 : track.ticked));
  }
  track.chance = make("span", "chance");
  if (track.barred) chips.push(make("small", "", `${track.steps.length ? "No further" : "Not now"}: ${track.barred}`));
  track.row = make("div", "row", make("div", "label", name, track.chance), make("div", "chips", ...chips));
  return track.row;
}

function drawTracks(plan, into, changed) {
  const groups = new Map();
  for (const track of [...plan.tracks].sort((one, other) => other.held - one.held)) {
    const title = track.held ? track.group : `New ${track.group.toLowerCase()}`;
    if (!groups.has(title)) {
      const open = track.held || !groups.size;
      groups.set(title, Object.assign(make("details", "", make("summary", "", title)), { open }));
    }
    const children = track.children.map((child) => drawRow(plan, child, track, changed));
    groups.get(title).append(make("div", "track", drawRow(plan, track, null, changed), ...children));
  }
  into.append(...groups.values());
}

function refreshRow(plan, track, parent) {
  track.boxes.forEach(({ box, price }, place) => {
    const step = track.steps[place];
    const cost = parent ? costOf(parent, track, step) : step.cost;
    box.checked = place < track.ticked;
    box.disabled = !box.checked && parent !== null && !canTick(parent, track, place + 1);
    const priced = step.included !== null && cost === 0 ? "included" : `${shown(cost)} ${plan.pools[step.pool].name}`;
    price.textContent = cost === null ? "ask" : box.disabled ? "no room" : priced;
  });
  const before = parent ? track.odds[0]?.[0] : track.odds[0];
  const after = parent ? track.odds[parent.ticked]?.[track.ticked] : track.odds[track.ticked];
  const change = track.ticked && after ? [" → ", make("b", "", after)] : [];
  track.chance.replaceChildren(...(parent && !track.ticked ? [] : [before || "", ...change]));
  // The parts of what is not learned stay out of the way until it is ticked.
  track.row.hidden = parent !== null && !parent.held && !parent.ticked;
}

function refresh(plan, planner) {
  const part = (selector) => planner.querySelector(selector);
  for (const track of plan.tracks) {
    refreshRow(plan, track, null);
    for (const child of track.children) refreshRow(plan, child, track);
  }
  const sums = totals(plan);
  part(".tally").hidden = part(".send").hidden = !sums.length;
  part(".tally").classList.toggle("short", sums.some(([pool, cost]) => cost > plan.pools[pool].has));
  part(".total").textContent = sums.map(([pool, cost]) => `${shown(cost)} ${plan.pools[pool].name}`).join(" and ");
  part(".outlook").textContent = sums.map((sum) => outlook(plan, sum, sums.length > 1)).join("; ");
  const nameless = plan.tracks.find((track) => track.children.some((c) => c.blank && c.ticked && !typed(c)));
  part(".send .warning").hidden = !nameless;
  part(".send .warning").textContent = nameless ? `Type a name for what you ticked under ${nameless.name}.` : "";
  part(".line").value = sums.length && !nameless ? lineOf(plan, part(".purpose :checked").value) : "";
  part(".copy").disabled = !part(".line").value;
  part(".copy").textContent = "Copy the line";
}

function startPlanner(planner) {
  const part = (selector) => planner.querySelector(selector);
  const plan = JSON.parse(part("script").textContent);
  const changed = () => refresh(plan, planner);
  drawTracks(plan, part(".tracks"), changed);
  part(".purpose").addEventListener("change", changed);
  part(".clear").addEventListener("click", () => {
    for (const track of plan.tracks) for (const each of [track, ...track.children]) each.ticked = 0;
    changed();
  });
  part(".copy").addEventListener("click", () => {
    // The newer clipboard call is missing from pages opened out of a phone's files.
    part(".line").select();
    part(".copy").textContent = document.execCommand("copy") ? "Copied" : "Selected: now copy it";
  });
  changed();
}

// One hero at a time. Without this script, the page shows them all.
function showHero() {
  const heroes = [...document.querySelectorAll(".hero")];
  const current = document.getElementById(location.hash.slice(1))?.closest(".hero") || heroes[0];
  for (const hero of heroes) hero.classList.toggle("away", hero !== current);
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#${current.id}`;
  const planner = current?.querySelector(".planner");
  if (planner && !planner.querySelector(".track")) startPlanner(planner);
}

addEventListener("hashchange", showHero);
showHero();
