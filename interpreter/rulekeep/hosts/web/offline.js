// A service worker, so that a second visit needs no network. An export puts SITE above this line.

const PATIENCE = 3000; // The milliseconds that a newer page is waited for.
const { scope } = registration;
const OWN = `rulekeep ${scope} `;
const addresses = (names) => names.map((name) => new URL(name, scope).href);
const known = new Set(addresses([...SITE.files, ...SITE.whenWanted, ...SITE.runtime]));

async function install() {
  const own = await caches.open(OWN + SITE.build);
  await own.addAll(addresses(SITE.files).map((address) =>
    new Request(address, { cache: address === scope ? "reload" : "default" })));
  for (const address of addresses(SITE.runtime)) {
    const kept = await caches.match(address);
    await (kept ? own.put(address, kept) : own.add(address));
  }
  await skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(OWN) && name !== OWN + SITE.build) await caches.delete(name);
  }
  await clients.claim();
}

const kept = (address) => caches.match(address, { cacheName: OWN + SITE.build });

/** The page is the only file that changes under its name, so it is always asked for afresh. */
async function page(request) {
  try {
    const asking = { cache: "no-store", redirect: "manual", signal: AbortSignal.timeout(PATIENCE) };
    return await fetch(request.url, asking);
  } catch {
    return (await kept(scope)) ?? fetch(request);
  }
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  const address = origin + pathname.replace(/\/index\.html$/, "/");
  if (address === scope) event.respondWith(page(request));
  else if (known.has(address)) event.respondWith(kept(address).then((found) => found ?? fetch(request)));
});
