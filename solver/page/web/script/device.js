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

let hasAskedToKeep = false;

/** Asks the browser not to clear the saved games when it wants room. Firefox puts that to the user. */
export function keepStorage() {
  if (hasAskedToKeep) return;
  hasAskedToKeep = true;
  navigator.storage?.persist?.().catch(() => false);
}

/** @param {File} file */
export function download(file) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Says whether the share sheet opened. A download can trap an app on an iPhone's home screen.
 * @param {File} file */
export async function share(file) {
  if (!navigator.canShare?.({ files: [file] })) return false;
  try {
    await navigator.share({ files: [file] });
    return true;
  } catch (error) {
    const wasClosed = error instanceof DOMException && error.name === "AbortError";
    return wasClosed;
  }
}

/** Says whether it worked. @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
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
  registration?.active?.postMessage("refill");
  // A page on the home screen is woken, and hardly ever opened anew.
  document.addEventListener("visibilitychange", () => {
    registration?.active?.postMessage("refill");
    if (!document.hidden) registration?.update().catch(() => null);
  });
}
