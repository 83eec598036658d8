// The export of one game's log.

import { verifyCommand } from "../record/log.js";
import { UNSEEN } from "../rules/dice.js";
import { say } from "../words/say.js";
import { box, button, element, screen } from "./elements.js";

/** @param {import("../app.js").App} app @returns {View} */
export function exportView(app) {
  const { setup, state } = app.shown;
  const { file, copied } = app.passing.exported ?? { file: "", copied: "" };
  const invented = state.turns.some(
    ({ rolls, stealRolls, total, endedEarly }) =>
      !rolls.length ||
      endedEarly ||
      (setup.book.steal(total) && !stealRolls.length) ||
      stealRolls.some(({ roll }) => roll.includes(UNSEEN)),
  );
  const content = [
    box("p", say("exported")),
    box("code.card", verifyCommand(setup, file)),
    button("copy.main", () => app.files.copyCommand(file), say("copy")),
    copied && element("p", { id: "news" }, say(`copy.${copied}`)),
    invented && box("p.note", say("exported.stand_ins")),
    setup.players.length > 2 && box("p.note", say("exported.estimates")),
    button("download", () => app.files.downloadLog(), say("exported.download")),
  ];
  return { name: "", content: screen(app, say("export"), content) };
}
