// Every page works without this. It only swaps in what the server drew, and says when it cannot.
"use strict";

const LOST = "The table cannot be reached. This page will catch up by itself.";
const UNSURE = "The table did not answer. Try again: sending it twice does no harm.";
const RETRY_MS = 3000;
const TYPING_MS = 200;

const here = () => location.pathname + location.search;
const byId = (id) => document.getElementById(id);

let stream = null;
let pending = Promise.resolve();
let sending = false;
let latestSeal = null;
let drawnFor = here();
let retry = null;
let typing = null;

function trouble(text) {
  byId("trouble").textContent = text;
  byId("trouble").hidden = !text;
}

// ---- Changing the page in place, so that focus, typing and open lists survive ----

function copyAttributes(old, fresh) {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (name === "open" || old.getAttribute(name) === fresh.getAttribute(name)) continue;
    if (fresh.hasAttribute(name)) old.setAttribute(name, fresh.getAttribute(name));
    else old.removeAttribute(name);
  }
}

function keyOf(element) {
  return `${element.tagName} ${element.getAttribute("id") ?? element.getAttribute("name")}`;
}

function morph(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  copyAttributes(old, fresh);
  const spare = new Set(old.children);
  const children = [...fresh.childNodes].map((child) => {
    if (child.nodeType !== Node.ELEMENT_NODE) return child;
    const kept = [...spare].find((element) => keyOf(element) === keyOf(child));
    if (!kept) return child;
    spare.delete(kept);
    morph(kept, child);
    return kept;
  });
  for (const child of [...old.childNodes]) {
    if (!children.includes(child)) child.remove();
  }
  let next = old.firstChild;
  for (const child of children) {
    if (child === next) next = next.nextSibling;
    else old.insertBefore(child, next);
  }
}

// Gives whether the server sent a page of the hero's.
async function load(address, options = {}) {
  const response = await fetch(address, options);
  const text = await response.text();
  const fresh = new DOMParser().parseFromString(text, "text/html");
  const page = fresh.getElementById("page");
  if (!page) {
    trouble(fresh.querySelector("#notice p")?.textContent ?? LOST);
    return false;
  }
  // News does not take a refusal away before it has been read.
  const refusal = options.quietly && byId("refusal");
  if (refusal) page.querySelector("main").prepend(refusal.cloneNode(true));
  morph(byId("page"), page);
  document.title = fresh.title;
  trouble("");
  if (response.ok && !options.quietly) remember(response.url);
  return true;
}

function remember(address) {
  const url = new URL(address);
  url.searchParams.delete("done");
  if (url.pathname === location.pathname) history.replaceState(null, "", url);
  else history.pushState(null, "", url);
  drawnFor = here();
}

// One at a time, each starting from the page that the one before it left.
function inTurn(task, failure = LOST) {
  pending = pending.then(task).catch(() => trouble(failure));
}

function catchUp() {
  inTurn(async () => {
    const news = latestSeal;
    if (drawnFor === here() && [null, byId("page").dataset.seal].includes(news)) return;
    const address = here();
    const drawn = await load(address, { quietly: true }).catch(() => trouble(LOST));
    if (!drawn) {
      clearTimeout(retry);
      retry = setTimeout(catchUp, RETRY_MS);
      return;
    }
    drawnFor = address;
    if (latestSeal === news) latestSeal = null;
  });
}

// ---- Taps and forms ----

function showOutcome() {
  (byId("refusal") || byId("done"))?.scrollIntoView({ block: "center" });
}

// A tap may wait its turn, by when the basket has moved on.
function withBasketOfNow(address) {
  const url = new URL(address, location.href);
  url.searchParams.set("basket", byId("page").dataset.basket);
  return url;
}

function follow(address) {
  inTurn(async () => {
    if (await load(withBasketOfNow(address))) showOutcome();
  });
}

function send(form, button) {
  const fields = new URLSearchParams(new FormData(form));
  if (button?.name) fields.set(button.name, button.value);
  const action = form.getAttribute("action");
  if (form.method === "get") {
    follow(`${action}?${fields}`);
    if (form.id !== "search") form.reset();
    return;
  }
  if (sending) return;
  sending = true;
  inTurn(async () => {
    try {
      if (await load(action, { method: "POST", body: fields })) showOutcome();
    } finally {
      sending = false;
    }
  }, UNSURE);
}

// ---- News from the server ----

function listen() {
  if (stream || document.hidden) return;
  const source = new EventSource("events");
  stream = source;
  source.addEventListener("changed", (event) => {
    const news = JSON.parse(event.data);
    trouble("");
    byId("balance").textContent = news.balance;
    latestSeal = news.seal;
    catchUp();
  });
  source.addEventListener("trouble", (event) => trouble(event.data));
  source.addEventListener("gone", () => location.reload());
  source.addEventListener("error", () => {
    trouble(LOST);
    // The browser tries again by itself, unless it was refused.
    if (source.readyState === EventSource.CLOSED) setTimeout(listenAgain, RETRY_MS, source);
  });
}

async function listenAgain(refused) {
  if (stream !== refused) return;
  stopListening();
  const response = await fetch("requests", { method: "HEAD" }).catch(() => null);
  if (response?.status === 404) location.reload();
  else listen();
}

// A browser keeps only a few connections to one server, so a page out of sight gives up its own.
function stopListening() {
  stream?.close();
  stream = null;
}

function start() {
  addEventListener("click", (event) => {
    const link = event.target.closest("a[data-in-place]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    follow(link.href);
  });
  addEventListener("submit", (event) => {
    event.preventDefault();
    send(event.target, event.submitter);
  });
  addEventListener("input", (event) => {
    if (event.target.type !== "search") return;
    clearTimeout(typing);
    typing = setTimeout(send, TYPING_MS, event.target.form);
  });
  addEventListener("popstate", () => {
    byId("refusal")?.remove();
    catchUp();
  });
  addEventListener("visibilitychange", () => (document.hidden ? stopListening() : listen()));
  addEventListener("pagehide", stopListening);
  addEventListener("pageshow", listen);
}

if (byId("page")) start();
else if (byId("notice").hasAttribute("data-retry")) setTimeout(() => location.reload(), RETRY_MS);
