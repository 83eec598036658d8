// Keeps and targets as a list to choose from, with what each is worth.

import { areSame, ascending, objection, score } from "../rules/dice.js";
import { decimal, percent, say, signed, some } from "../words/say.js";
import { box, button, dice, die, element } from "./elements.js";
import { why, winChance } from "./why.js";

/** @typedef {import("../app.js").App} App */

/** An estimate is shown to fewer places. @param {number} loss @param {Plan} plan */
export function winCost(loss, plan) {
  if (plan.basis === "solved") return say("win.cost", { n: percent(loss) });
  return say("win.cost", { n: say("about", { n: percent(loss, loss < 0.01 ? 1 : 0) }) });
}

/** @param {Setup} setup @param {Plan} plan @param {number} loss */
export const costOf = ({ game }, plan, loss) =>
  plan.basis === "turn"
    ? say(`${game.standing.name}.cost`, { n: some(loss) })
    : winCost(loss, plan);

/** @param {Setup} setup @param {Plan} plan @param {Ranked<{}>[]} options best first @param {number} place */
export function verdict(setup, plan, options, place) {
  const { value, loss, close } = options[place];
  let worth = say("win", { n: winChance(plan, value) });
  if (plan.basis === "turn") {
    const n = setup.book.mean(value);
    worth = say(`${setup.game.standing.name}.mean`, { n: decimal(n), signed: signed(n) });
  }
  let words = say(place ? "tied" : "best");
  if (close) words = say("about_equal");
  else if (loss) words = costOf(setup, plan, loss);
  return box("span.verdict", words, box("small", worth));
}

/** @param {Ranked<{}>} option */
export const optionClass = ({ loss, close }) => (loss && !close ? "option" : "option.main");

/** An answer beside the best keeps, and why those are better.
 * @param {Setup} setup @param {Plan} plan @param {Position | null} position @param {Deal} deal
 * @param {Dice} answer @param {Dice} inGame what was kept in the game, if this is from one */
export function marked(setup, plan, position, { kept, roll }, answer, inGame = []) {
  const keeps = plan.keeps(kept, roll);
  const list = keeps.map(
    (option, place) =>
      (!option.loss || areSame(option.keep, answer) || areSame(option.keep, inGame)) &&
      element(
        `li.${optionClass(option)}`,
        { "aria-current": areSame(option.keep, answer) },
        box(
          "span",
          areSame(option.keep, inGame) && box("small", say("review.then")),
          dice(option.keep),
        ),
        verdict(setup, plan, keeps, place),
      ),
  );
  const isRight = keeps.some(
    (option) => (!option.loss || option.close) && areSame(option.keep, answer),
  );
  const compared = areSame(keeps[0].keep, answer) ? keeps[1]?.keep : answer;
  return [
    dice(roll),
    box("p.result", say(isRight ? "review.right" : "review.wrong")),
    box("ol.stack.options", list),
    box("p.note", why(setup, plan, position, kept, keeps[0].keep, compared)),
  ];
}

/** @param {Rulebook} book @param {Dice} kept */
export const aside = (book, kept) =>
  kept.length > 0 &&
  element(
    "p.aside",
    { id: "aside" },
    box("small", say("aside")),
    dice(kept),
    box("b", say("sum", { n: score(book.turn, kept) })),
  );

/** The dice rolled, to pick any keep by hand.
 * @param {App} app @param {Dice} roll @param {(keep: Dice) => void} take
 * @param {boolean} only whether there is no other way to keep */
export function picker(app, roll, take, only) {
  const { picked } = app.passing;
  const keep = ascending(picked.map((n) => roll[n]));
  const refusal = objection(app.shown.setup.book.turn, roll, keep);
  const toggles = roll.map((face, n) => {
    const others = picked.filter((other) => other !== n);
    const toggle = () => app.show({ picked: picked.includes(n) ? others : [...picked, n] });
    const attributes = {
      "data-steady": true,
      "data-key": face,
      "aria-pressed": picked.includes(n),
      "aria-label": say("die", { n: face }),
    };
    return button(`pick${n}`, toggle, die(face), attributes);
  });
  const label = refusal ? say(...refusal) : say("keep.picked");
  return [
    box("div.hand", toggles),
    (only || picked.length > 0) &&
      button(refusal ? "take" : "take.main", () => take(keep), label, {
        disabled: !!refusal,
        "data-first": !refusal,
      }),
  ];
}
