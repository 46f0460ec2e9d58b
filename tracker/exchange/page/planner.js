// Every price and chance was put in at export.
// This only ticks, adds up, and spells the line that line.py reads.
"use strict";

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

function makeInput(type, label) {
  const input = make("input");
  input.type = type;
  // After Back, a browser would fill each box from whichever had its place before.
  input.autocomplete = "off";
  input.setAttribute("aria-label", label);
  return input;
}

const shown = (hundredths) => (hundredths / 100).toLocaleString("en");
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const chosen = (row) => row.steps.slice(0, row.ticked);
const rowsOf = (plan) => plan.tracks.flatMap((track) => [track, ...track.children]);

function amount(plan, hundredths, pool) {
  const { name, one } = plan.pools[pool];
  return `${shown(hundredths)} ${Math.abs(hundredths) === 100 ? one : name}`;
}

// ---- What is ticked ----

// Commas part the names. Brackets and stars mean something in a want, so a name has none.
function namesOf(row) {
  const names = row.typed.split(",").map((name) => name.replace(/[\s()*]+/g, " ").trim());
  return [...new Map(names.filter(Boolean).map((name) => [name.toLowerCase(), name])).values()];
}

const copiesOf = (row) => Math.max(1, namesOf(row).length);

// Each ticked step of a row, once for each name that was typed in it.
function taken(row) {
  return Array.from({ length: copiesOf(row) }).flatMap((_, copy) =>
    chosen(row).map((step) => ({ step, ...priceOf(row, step, copy) })),
  );
}

function tickedOfKind(track, kind) {
  return track.children.filter((child) => child.kind === kind && child.ticked);
}

// How many new things of a row's kind are ticked ahead of it. One that is not ticked comes last.
function ahead(row) {
  const rows = row.parent ? row.parent.children : row.plan.tracks;
  const earlier = row.ticked ? rows.slice(0, rows.indexOf(row)) : rows;
  const alike = earlier.filter((it) => it.kind === row.kind && it.ticked && it.steps[0].free);
  return sum(alike.map(copiesOf));
}

function priceOf(row, step, copy = 0) {
  if (step.free && ahead(row) + copy < step.free) return { pool: step.pool, cost: 0 };
  const pay = row.plan.pay;
  if (Object.hasOwn(step.also, pay)) return { pool: pay, cost: step.also[pay] };
  return { pool: step.pool, cost: step.cost };
}

// ---- What goes with what ----

function fits(track, rung) {
  const ticked = track.children.filter((child) => child.ticked);
  const hasRoom = ([kind, room]) => {
    const filled = tickedOfKind(track, kind).flatMap(taken).filter(({ step }) => step.fills);
    return !filled.length || filled.length <= room[rung];
  };
  return (
    ticked.every((child) => child.rung <= rung) &&
    ticked.flatMap(taken).every(({ cost }) => cost !== null) &&
    Object.entries(track.room).every(hasRoom)
  );
}

// The lowest rung, from the one that is ticked, that holds all the ticked children.
function rungFor(track) {
  for (let rung = track.ticked; rung <= track.steps.length; rung++) {
    if (fits(track, rung)) return rung;
  }
  return null;
}

function canTick(child, count) {
  const before = child.ticked;
  child.ticked = count;
  const possible = rungFor(child.parent) !== null;
  child.ticked = before;
  return possible;
}

function tickLevel(track, count) {
  track.ticked = count;
  for (const child of [...track.children].reverse()) {
    while (child.ticked && !fits(track, count)) child.ticked--;
  }
  for (const kind of count ? track.needs : []) {
    if (tickedOfKind(track, kind).length) continue;
    tickChild(track.children.find((child) => child.kind === kind), 1);
  }
}

function tickChild(child, count) {
  if (!canTick(child, count)) return;
  const track = child.parent;
  child.ticked = count;
  const orphaned = track.needs.includes(child.kind) && !tickedOfKind(track, child.kind).length;
  tickLevel(track, orphaned ? 0 : rungFor(track));
}

function tick(row, count) {
  if (row.parent) tickChild(row, count);
  else tickLevel(row, count);
}

// ---- Adding up ----

function totals(steps) {
  const sums = new Map();
  for (const { pool, cost } of steps) sums.set(pool, (sums.get(pool) ?? 0) + cost);
  return sums;
}

// A marked step is one of the goals or requests, whose cost `has` already leaves out.
function leftOf(plan, steps, pool) {
  const beyond = totals(steps.filter(({ step }) => !step.mark));
  return plan.pools[pool].has - (beyond.get(pool) ?? 0);
}

function outlook(plan, left, pool, several) {
  const words = (size) => (several ? amount(plan, size, pool) : shown(size));
  const missing = plan.pools[pool].floor - left;
  if (missing <= 0) return `${words(left)} left`;
  const short = `${words(missing)} short`;
  if (pool !== plan.main || !plan.pace || plan.pace[0] <= 0) return short;
  const arcs = Math.ceil((missing * plan.pace[1]) / plan.pace[0]);
  return `${short}, about ${arcs} ${arcs === 1 ? "arc" : "arcs"} to go`;
}

function problemOf(plan, steps) {
  if (steps.some(({ cost }) => cost === null)) return "Part of that has no price here.";
  for (const row of rowsOf(plan)) {
    const where = row.parent ? `under ${row.parent.name}` : `as a ${row.name}`;
    if (row.blank && row.ticked && !namesOf(row).length) {
      return `Type a name for what you ticked ${where}.`;
    }
    if (!row.parent && !fits(row, row.ticked)) return `${row.name} has no room for so many.`;
  }
  for (const [key, limit] of Object.entries(plan.limits)) {
    const used = sum(steps.map(({ step }) => step.uses[key] ?? 0));
    if (used > limit.room) return `${used - limit.room} too many. ${limit.text}`;
  }
  return "";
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

// In signs that no chat app or shell acts on.
function spelt(text, plain) {
  const spell = (byte) => {
    const letter = String.fromCharCode(byte);
    if (plain.test(letter)) return letter;
    return letter === " " ? "+" : `%${byte.toString(16).padStart(2, "0")}`;
  };
  return [...new TextEncoder().encode(text)].map(spell).join("");
}

const speltId = (id) => spelt(id, /[a-z0-9/+-]/i);

function picksOf(row) {
  const level = chosen(row).at(-1).level;
  if (!row.blank) return [`${speltId(row.id)}=${level}`];
  return namesOf(row).map((name) => `${speltId(row.id)}:${spelt(name, /[a-z0-9]/i)}=${level}`);
}

function lineOf(plan, sums) {
  const checked = [
    `no.${plan.hero} as ${plan.purpose}`,
    ...rowsOf(plan).filter((row) => row.ticked).flatMap(picksOf),
    ...[...sums].map(([pool, cost]) => `total ${cost / 100} in ${speltId(pool)}`),
    ...(sums.has(plan.pay) ? [`paid with ${speltId(plan.pay)}`] : []),
    `code ${plan.campaign}`,
  ].join(", ");
  const name = plan.name.replace(/[^\p{L}\p{M}\p{N}]+/gu, " ").trim() || "hero";
  return `Plan for ${name} ${checked}-${crc32(checked.replaceAll(" ", ""))}`;
}

// ---- Keeping the plan in the browser ----

const CAMPAIGN = document.body.dataset.campaign;

// Gives whether it could: some viewers of files keep nothing.
function keep(key, value) {
  try {
    localStorage.setItem(`tracker ${CAMPAIGN} ${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

function kept(key) {
  try {
    return JSON.parse(localStorage.getItem(`tracker ${CAMPAIGN} ${key}`));
  } catch {
    return null;
  }
}

// By level and not by place, so that it still holds on a page that is exported later.
function keepPlan(plan) {
  const ticked = rowsOf(plan).filter((row) => row.ticked);
  const rows = ticked.map((row) => [row.key, chosen(row).at(-1).level, row.typed]);
  return keep(plan.hero, { purpose: plan.purpose, pay: plan.pay, rows });
}

function restorePlan(plan) {
  const saved = kept(plan.hero);
  plan.purpose = saved?.purpose ?? "request";
  plan.pay = plan.pay_choices.includes(saved?.pay) ? saved.pay : "";
  for (const [key, level, typed] of saved?.rows ?? []) {
    const row = rowsOf(plan).find((each) => each.key === key);
    if (!row) continue;
    row.typed = typed;
    row.ticked = row.steps.filter((step) => step.level <= level).length;
  }
}

// ---- Drawing ----

function drawName(row, title, changed) {
  if (!row.blank) {
    return make("span", "name", row.name, " ", make("small", "", row.parent ? row.what : row.now));
  }
  row.input = makeInput("text", `${title} name`);
  Object.assign(row.input, { className: "name", placeholder: row.name, maxLength: 120 });
  row.input.addEventListener("input", () => {
    row.typed = row.input.value;
    if (namesOf(row).length) tick(row, row.ticked || 1);
    changed();
  });
  return row.input;
}

function drawRow(row, changed) {
  const title = row.parent ? `${row.parent.name} (${row.name})` : row.name;
  const chips = make("div", "chips");
  row.boxes = row.steps.map((step, place) => {
    const box = makeInput("checkbox", `${title} ${step.label}`);
    box.addEventListener("change", () => {
      tick(row, box.checked ? place + 1 : place);
      changed();
    });
    const price = make("small");
    const mark = step.mark ? [make("small", "mark", step.mark)] : [];
    chips.append(make("label", "chip", box, make("b", "", step.label), price, ...mark));
    return { box, price };
  });
  if (row.barred) {
    const lead = row.steps.length ? "No further" : "Not now";
    chips.append(make("small", "", `${lead}: ${row.barred}`));
  }
  row.chance = make("span", "chance");
  const label = make("div", "label", drawName(row, title, changed), row.chance);
  row.element = make("div", row.parent ? "row child" : "row", label, chips);
  return row.element;
}

function drawTracks(plan, into, changed) {
  const groups = new Map();
  for (const track of [...plan.tracks].sort((one, other) => other.held - one.held)) {
    const title = track.held ? track.group : `New ${track.group.toLowerCase()}`;
    if (!groups.has(title)) groups.set(title, make("details", "", make("summary", "", title)));
    const group = groups.get(title);
    group.open ||= track.held || track.ticked > 0 || groups.size === 1;
    const rows = [track, ...track.children].map((row) => drawRow(row, changed));
    group.append(make("div", "track", ...rows));
  }
  into.append(...groups.values());
}

function priceText(row, step, barred) {
  const { pool, cost } = priceOf(row, step);
  if (cost === null) return "ask";
  if (barred) return "no room";
  return step.free && cost === 0 ? "included" : amount(row.plan, cost, pool);
}

function refreshRow(row) {
  const parent = row.parent;
  row.boxes.forEach(({ box, price }, place) => {
    box.checked = place < row.ticked;
    box.disabled = !box.checked && parent !== null && !canTick(row, place + 1);
    price.textContent = priceText(row, row.steps[place], box.disabled);
  });
  if (row.blank && row.input.value !== row.typed) row.input.value = row.typed;
  const before = parent ? row.odds[0]?.[0] : row.odds[0];
  const after = parent ? row.odds[parent.ticked]?.[row.ticked] : row.odds[row.ticked];
  row.chance.replaceChildren();
  if (before && (row.ticked || !parent)) row.chance.append(before);
  if (after && row.ticked) row.chance.append(" → ", make("b", "", after));
  // The parts of what is not learned stay out of the way until it is ticked.
  row.element.hidden = parent !== null && !parent.held && !parent.ticked;
}

function refreshTally(plan, tally, steps) {
  const sums = [...totals(steps)];
  const lefts = sums.map(([pool]) => [leftOf(plan, steps, pool), pool]);
  const costs = sums.map(([pool, cost]) => amount(plan, cost, pool));
  const outlooks = lefts.map(([left, pool]) => outlook(plan, left, pool, sums.length > 1));
  const counting = plan.promised ? `, with your ${plan.promised}` : "";
  const problem = problemOf(plan, steps);
  tally.hidden = !steps.length;
  const short = lefts.some(([left, pool]) => left < plan.pools[pool].floor);
  tally.classList.toggle("short", short || problem !== "");
  tally.querySelector(".total").textContent = costs.join(" and ");
  tally.querySelector(".outlook").textContent = problem || outlooks.join("; ") + counting;
}

function refresh(plan, planner) {
  const part = (selector) => planner.querySelector(selector);
  rowsOf(plan).forEach(refreshRow);
  for (const radio of planner.querySelectorAll("[data-sets]")) {
    radio.checked = plan[radio.dataset.sets] === radio.value;
  }
  const steps = rowsOf(plan).flatMap(taken);
  const problem = problemOf(plan, steps);
  refreshTally(plan, part(".tally"), steps);
  part(".send").hidden = !steps.length;
  part(".problem").hidden = !problem;
  part(".problem").textContent = problem;
  part(".line").value = steps.length && !problem ? lineOf(plan, totals(steps)) : "";
  part(".copy").disabled = !part(".line").value;
  part(".copy").textContent = "Copy the line";
}

function readPlan(planner) {
  const plan = JSON.parse(planner.querySelector("script").textContent);
  for (const track of plan.tracks) {
    for (const row of [track, ...track.children]) {
      const parent = row === track ? null : track;
      const key = row.blank ? `new ${row.id}` : row.id;
      Object.assign(row, { plan, parent, key, ticked: 0, typed: "" });
    }
  }
  restorePlan(plan);
  return plan;
}

function startPlanner(planner) {
  const part = (selector) => planner.querySelector(selector);
  const plan = readPlan(planner);
  const changed = () => {
    refresh(plan, planner);
    part(".forgetful").hidden = keepPlan(plan);
  };
  drawTracks(plan, part(".tracks"), changed);
  for (const radio of planner.querySelectorAll("[data-sets]")) {
    radio.addEventListener("change", () => {
      plan[radio.dataset.sets] = radio.value;
      changed();
    });
  }
  part(".clear").addEventListener("click", () => {
    for (const row of rowsOf(plan)) Object.assign(row, { ticked: 0, typed: "" });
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
  const named = document.getElementById(location.hash.slice(1) || kept("hero"));
  const current = named?.closest(".hero") ?? heroes[0];
  if (!current) return;
  keep("hero", current.id);
  for (const hero of heroes) hero.classList.toggle("away", hero !== current);
  for (const link of document.querySelectorAll(".party a")) {
    link.ariaCurrent = link.hash === `#${current.id}`;
  }
  const planner = current.querySelector(".planner");
  if (planner && !planner.querySelector(".track")) startPlanner(planner);
}

document.body.classList.add("scripted");
addEventListener("hashchange", showHero);
showHero();
