// What the page asks of the phone. Each part is an extra, and may be refused.

/** Makes a switch that keeps the screen awake. */
export function wakefulness() {
  let wanted = false;
  /** @type {Promise<WakeLockSentinel | null> | null} */
  let lock = null;

  function settle() {
    if (wanted && !document.hidden) {
      lock ??= navigator.wakeLock?.request("screen").catch(() => null) ?? null;
    } else {
      lock?.then((held) => held?.release());
      lock = null;
    }
  }

  document.addEventListener("visibilitychange", settle);
  // Safari grants the lock only just after a tap, so a refusal is not final.
  addEventListener("click", async () => {
    const asked = lock;
    const held = await asked;
    if (asked !== lock || (held && !held.released)) return;
    lock = null;
    settle();
  });
  return (/** @type {boolean} */ awake) => {
    wanted = awake;
    settle();
  };
}

/** @param {string} name @param {string} text */
export function download(name, text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "text/csv;charset=utf-8" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Starts the service worker, if this page came with one. @param {() => void} updated */
export async function workOffline(updated) {
  const workers = document.querySelector("[rel=manifest]") && navigator.serviceWorker;
  if (!workers) return;
  let controlled = !!workers.controller;
  workers.addEventListener("controllerchange", () => {
    if (controlled) updated();
    controlled = true;
  });
  const registration = await workers.register("worker.js").catch(() => null);
  // A page on the home screen is woken, and hardly ever opened anew.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) registration?.update().catch(() => null);
  });
}
