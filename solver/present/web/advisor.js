"use strict";

// The page lists the legal keeps of a roll and looks each one up. It solves nothing: page.py
// describes the values that the solver has packed into it.

const DATA = JSON.parse(document.getElementById("data").textContent);
const FACES = [1, 2, 3, 4, 5, 6];
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const KEEPS_SHOWN = 4;

const $ = (id) => document.getElementById(id);
const setup = $("setup").elements;

let language = /^(cs|sk)/.test(navigator.language) ? "cs" : "en";
let steps = [{ aside: [], roll: [] }]; // the turn so far; undo drops the last
let showingAll = false;

// Looking up

const isTricet = () => setup.game.value === "tricet";
const game = () => DATA.games[isTricet() ? setup.miss.value : setup.game.value];
const score = (dice) => dice.reduce((sum, face) => sum + game().points[face - 1], 0);
const ascending = (dice) => [...dice].sort();

/** The position as the solver named it: "" when playing for the turn alone. */
function positionKey() {
  const read = (name) => setup[name].value.trim().replace(/^0+(?=\d)/, "");
  if (!setup.win.checked) return "";
  if (isTricet()) return `${read("own")},${read("other")}`;
  return `${read("beat")},${read("beat") ? read("shared") : 0},${read("come")}`;
}

/** Each state's place, level and value, or null if there is no such position. */
function standings(key) {
  const { positions, states, packed, range } = game();
  const names = states.split(" ");
  const at = positions.split(" ").indexOf(key);
  if (at < 0) return null;
  const bytes = atob(packed.slice(4 * names.length * at, 4 * names.length * (at + 1)));
  const [low, high] = key ? [0, 1] : range;
  const found = names.map((name, n) => {
    const [first, big, small] = [0, 1, 2].map((offset) => bytes.charCodeAt(3 * n + offset));
    const value = low + ((high - low) * (256 * big + small)) / 0xffff;
    return { name, place: first % 128, tied: first >= 128, value };
  });
  let level = 0;
  for (const state of found.sort((a, b) => a.place - b.place)) {
    if (!state.tied) level = state.place;
    state.level = level;
  }
  return new Map(found.map((state) => [state.name, state]));
}

function legalKeeps(roll) {
  let keeps = [[]];
  for (const face of FACES) {
    const alike = roll.filter((die) => die === face);
    const parts = [alike];
    if (!game().forced.includes(face)) parts.push(...alike.map((_, n) => alike.slice(0, n)));
    keeps = keeps.flatMap((keep) => parts.map((part) => [...keep, ...part]));
  }
  return keeps.filter((keep) => keep.length);
}

/** Every legal keep, best first; of keeps that are alike, the higher faces first. */
function advice({ aside, roll }, table) {
  const highFirst = (option) => [...option.keep].reverse().join("");
  return legalKeeps(roll)
    .map((keep) => {
      const state = `${roll.length - keep.length},${score(aside) + score(keep)}`;
      return { keep, ...table.get(state) };
    })
    .sort((a, b) => a.place - b.place || highFirst(b).localeCompare(highFirst(a)));
}

// Words and pictures

function say(key, n = "") {
  const phrase = DATA.words[language][key];
  const form = Array.isArray(phrase) ? phrase[n === 1 ? 0 : n < 5 ? 1 : 2] : phrase;
  return form.replace("{n}", n);
}

function decimal(number, signDisplay = "auto") {
  const options = { minimumFractionDigits: 2, maximumFractionDigits: 2, signDisplay };
  return number.toLocaleString(language, options).replace("-", "−");
}

/** For an amount that is more than nothing, however small it is. */
const atLeastAHair = (amount) => (amount < 0.005 ? `<${decimal(0.01)}` : decimal(amount));

function chance(value) {
  const points = 100 * value;
  if (value === 0 || value === 1) return points + say("percent");
  return (points > 99.995 ? `>${decimal(99.99)}` : atLeastAHair(points)) + say("percent");
}

function worth(value) {
  if (setup.win.checked) return say("worth_win", chance(value));
  return isTricet() ? say("worth_lives", decimal(value, "exceptZero")) : say("worth_points", decimal(value));
}

function cost(loss) {
  if (setup.win.checked) return say("costs_win", atLeastAHair(100 * loss) + say("percent"));
  return say(isTricet() ? "costs_lives" : "costs_points", atLeastAHair(loss));
}

function die(face) {
  const pips = (PIPS[face - 1] ?? []).map(
    (pip) => `<circle cx="${8.5 + 6.5 * (pip % 3)}" cy="${8.5 + 6.5 * Math.floor(pip / 3)}" r="2.5"/>`,
  );
  return `<svg class="die${face ? "" : " blank"}" viewBox="0 0 30 30" aria-hidden="true">
    <rect x="1" y="1" width="28" height="28" rx="6"/>${pips.join("")}</svg>`;
}

function dice(faces, blanks = 0) {
  const drawn = [...faces, ...Array(blanks).fill(0)].map(die).join("");
  return `<span class="dice" role="img" aria-label="${faces.join(" ") || say("nothing")}">${drawn}</span>`;
}

function keepButton(option, best) {
  const optimal = option.level === best.level;
  const verdict = optimal
    ? `<b>${say(option === best ? "best" : "tied")}</b>`
    : cost(Math.abs(best.value - option.value)).replace("<", "&lt;");
  return `<li><button type="button" class="${optimal ? "best" : ""}" data-keep="${option.keep.join("")}">
    <span class="unseen">${say("keep")}</span>${dice(option.keep)}
    <span>${verdict}<small>${worth(option.value).replace("<", "&lt;")}</small></span></button></li>`;
}

function outcome(total) {
  const excess = total - game().target;
  return excess < 0 ? say("lose", -excess) : excess ? say("steal", excess) : say("stand");
}

// Drawing

function drawSetup(table) {
  document.documentElement.lang = language;
  document.title = say("title");
  for (const element of document.querySelectorAll("[data-say]")) {
    element.textContent = say(element.dataset.say);
  }
  $("language").lang = language === "cs" ? "en" : "cs";
  $("language").textContent = DATA.words[$("language").lang].name;
  for (const element of document.querySelectorAll(".tricet, .threes")) {
    element.hidden = element.matches(".tricet") !== isTricet();
  }
  $("position").hidden = !setup.win.checked;
  setup.shared.disabled = !setup.beat.value.trim();
  $("summary").textContent = setup.win.checked ? say("win") : "";
  const problem = isTricet() ? say("bad_lives", DATA.lives) : say("bad_chase", DATA.players);
  $("problem").textContent = table ? "" : problem;
}

function draw() {
  const table = standings(positionKey());
  const { aside, roll } = steps.at(-1);
  const hand = game().dice - aside.length;
  const entering = roll.length < hand;
  const options = table && hand && !entering ? advice(steps.at(-1), table) : [];
  const shown = showingAll ? options : options.slice(0, KEEPS_SHOWN);
  drawSetup(table);
  $("aside").innerHTML = aside.length ? dice(aside) + say("sum", score(aside)) : say("nothing");
  $("prompt").textContent = hand ? say(entering ? "enter" : "rolled") : say("total", score(aside));
  $("roll").innerHTML = hand ? dice(roll, hand - roll.length) : "";
  $("result").textContent = !hand && isTricet() ? outcome(score(aside)) : "";
  $("faces").hidden = !entering;
  for (const button of $("faces").children) button.setAttribute("aria-label", say("die", button.dataset.face));
  $("pick").hidden = !options.length;
  $("keeps").innerHTML = shown.map((option) => keepButton(option, options[0])).join("");
  $("more").hidden = shown.length === options.length;
  $("more").textContent = say("more", options.length);
  $("undo").disabled = $("restart").disabled = steps.length === 1;
}

// Playing

function go(turn) {
  steps = turn;
  showingAll = false;
  draw();
  // The button that was pressed may be gone, and a keyboard must not lose its place.
  const pressed = document.activeElement;
  const lost = pressed.disabled || !pressed.offsetParent;
  const next = $("keeps").querySelector("button") ?? (lost ? $("prompt") : pressed);
  next.focus({ preventScroll: true });
}

function addDie(face) {
  const { aside, roll } = steps.at(-1);
  if (aside.length + roll.length < game().dice) go([...steps, { aside, roll: ascending([...roll, face]) }]);
}

const keep = (kept) => go([...steps, { aside: ascending([...steps.at(-1).aside, ...kept]), roll: [] }]);
const undo = () => go(steps.slice(0, Math.max(steps.length - 1, 1)));

$("faces").innerHTML = FACES.map((face) => `<button type="button" data-face="${face}">${die(face)}</button>`).join("");
$("turn").addEventListener("click", ({ target }) => {
  const pressed = target.closest("button")?.dataset ?? {};
  if (pressed.face) addDie(Number(pressed.face));
  if (pressed.keep) keep([...pressed.keep].map(Number));
});
$("more").addEventListener("click", () => {
  showingAll = true;
  draw();
  $("keeps").querySelectorAll("button")[KEEPS_SHOWN].focus();
});
$("undo").addEventListener("click", undo);
$("restart").addEventListener("click", () => go(steps.slice(0, 1)));
$("language").addEventListener("click", () => {
  language = $("language").lang;
  draw();
});
$("setup").addEventListener("submit", (event) => event.preventDefault());
$("setup").addEventListener("input", ({ target }) => {
  if (target.name === "game") steps = steps.slice(0, 1);
  draw();
});
document.addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey }) => {
  if (ctrlKey || metaKey || altKey || target.matches(".field input")) return;
  if (/^[1-6]$/.test(key)) addDie(Number(key));
  if (key === "Backspace") undo();
});
draw();
