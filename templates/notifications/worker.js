// The service worker. It shows notifications, and has no part in loading pages.

self.addEventListener("install", () => self.skipWaiting());

// Every push is shown, since a browser ends the subscription of a site that sends silent ones.
self.addEventListener("push", (event) => {
  const { title, body, path } = event.data.json();
  const icon = "{{ logo_url('icon-192') if site_settings().logo else '/static/img/icon-192.png' }}";
  event.waitUntil(
    self.registration.showNotification(title, { body, icon, tag: path, renotify: true }),
  );
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.tag));
});

// A page that is open elsewhere is left as it is: it may be another table.
async function show(path) {
  const pages = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const page = pages.find((each) => new URL(each.url).pathname === path);
  return page ? page.focus() : self.clients.openWindow(path);
}

self.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renew()));

async function renew() {
  const state = await fetch("/account/notifications/state", { redirect: "error" });
  const { key, kinds, csrf_token } = await state.json();
  if (!kinds.length) return;
  const options = { userVisibleOnly: true, applicationServerKey: key };
  const { endpoint, keys } = (await self.registration.pushManager.subscribe(options)).toJSON();
  const body = new URLSearchParams({ endpoint, ...keys, csrf_token });
  await fetch("/account/notifications/renew", { method: "POST", body });
}
