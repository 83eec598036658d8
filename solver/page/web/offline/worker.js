// The service worker: keeps one whole version of the page, and serves it without the network.
// Games are in local storage, which a new version leaves alone.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** Filled in by build.py. @type {{version: string, files: string[]}} */
const RELEASE = JSON.parse("<!-- release -->");
const SCOPE = worker.registration.scope;
const CACHE = `${SCOPE} ${RELEASE.version}`;

async function fill() {
  const cache = await caches.open(CACHE);
  for (const file of RELEASE.files) {
    const response = await fetch(file, { cache: "reload" });
    if (!response.ok) throw new Error(`${file}: ${response.status}`);
    // Some hosts redirect index.html, and a browser will not open a redirected copy.
    await cache.put(file, new Response(await response.blob()));
  }
}

async function install() {
  await fill();
  await worker.skipWaiting();
}

/** Another app on the same host may empty every cache. Offline, this is tried again next time. */
async function refill() {
  const copies = RELEASE.files.map((file) => caches.match(file, { cacheName: CACHE }));
  if (!(await Promise.all(copies)).every(Boolean)) await fill().catch(() => null);
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(`${SCOPE} `) && name !== CACHE) await caches.delete(name);
  }
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const [address] = request.url.split(/[?#]/);
  const file = address === SCOPE ? "index.html" : address;
  return (await caches.match(file, { cacheName: CACHE })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) => event.waitUntil(refill()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
