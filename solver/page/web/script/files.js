import { copy, download, share } from "./device.js";
import { restore } from "./record/backup.js";
import { asLog, datedName, verifyCommand } from "./record/log.js";
import { namesOf } from "./screens/board.js";

/** What goes to a file or comes from one: a game's log, and the copy of all games. */
export class Files {
  /** @param {import("./app.js").App} app */
  constructor(app) {
    this.app = app;
  }

  /** @param {SavedGame | null} viewed null for the game in hand */
  async exportLog(viewed) {
    this.app.open("export", { viewed });
    const file = this.log();
    if (!(await share(file))) download(file);
  }

  downloadLog() {
    download(this.log());
  }

  /** The log of the game on the screen, which then shows its name. */
  log() {
    const { setup, state } = this.app.shown;
    const name = datedName(setup.game.id, "csv");
    this.app.show({ exported: { file: name, copied: "" } });
    return new File([asLog(setup, state.turns, namesOf(setup))], name, { type: "text/csv" });
  }

  /** @param {string} file */
  async copyCommand(file) {
    const isCopied = await copy(verifyCommand(this.app.shown.setup, file));
    this.app.show({ exported: { file, copied: isCopied ? "yes" : "no" } });
  }

  async saveAll() {
    const text = JSON.stringify(this.app.saved);
    const file = new File([text], datedName("games", "json"), { type: "application/json" });
    if (!(await share(file))) download(file);
  }

  /** @param {File} file */
  async openAll(file) {
    const { app } = this;
    const text = await file.text().catch(() => "");
    const restored = restore(app.saved, text);
    app.stay({ restored, evening: null });
  }
}
