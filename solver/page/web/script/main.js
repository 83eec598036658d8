import { App } from "./app.js";
import { workOffline } from "./device.js";
import { listenToKeys } from "./keyboard.js";
import { Display } from "./screens/display.js";

const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

// The newest feature that the script needs. Without it, page.html says that the browser is too old.
if ("at" in Array.prototype) {
  const app = new App(new Display(part("page"), part("spoken")));
  app.commit();
  listenToKeys(app);
  // A game that is not being saved would not survive the reload.
  workOffline(() => app.store.blocked || location.reload());
}
