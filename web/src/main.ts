// Loads gioco, and shows the view that the address names.

import { appearanceButton, applyAppearance } from "./appearance.ts";
import { button, element, fill } from "./dom.ts";
import { loadModule } from "./engine/local.ts";
import { notices, warn } from "./notices.ts";
import { files, isHomework } from "./storage/files.ts";
import { isLink, programIn } from "./storage/links.ts";
import { go, type Route, TITLES, type View } from "./views/routes.ts";
import { createView } from "./views/views.ts";

const views = new Map<Route, View>();
const main = element("main", { tabindex: -1 });
const menu = element("nav", { "aria-label": "Sezioni" });
let shown: View | undefined;

async function follow(): Promise<void> {
  const { hash } = location;
  if (isLink(hash)) {
    const program = await programIn(hash);
    if ("refusal" in program) warn(program.refusal);
    const view = show("scrivi");
    if ("text" in program) view.receive?.(program);
    return;
  }
  const route = hash.slice(1);
  show(Object.hasOwn(TITLES, route) ? (route as Route) : "inizio");
}

function show(route: Route): View {
  const view = views.get(route) ?? createView(route);
  views.set(route, view);
  if (view !== shown) {
    shown?.leave?.();
    fill(main, view.element);
    if (shown) main.focus({ preventScroll: true });
    scrollTo(0, 0);
  }
  shown = view;
  view.enter?.();
  document.title = route === "inizio" ? "gioco" : `${TITLES[route]} · gioco`;
  for (const link of menu.querySelectorAll("a")) link.ariaCurrent = link.hash === `#${route}` ? "page" : null;
  return view;
}

async function start(): Promise<void> {
  applyAppearance();
  await loadModule();
  files.load();
  const routes = Object.entries(TITLES).filter(([route]) => route !== "inizio");
  fill(menu, ...routes.map(([route, title]) => element("a", { href: `#${route}` }, title)));
  const skip = button("Salta al contenuto", () => main.focus(), { class: "skip" });
  const brand = element("a", { href: "#inizio", class: "brand" }, "gioco");
  fill(document.body, skip, element("header", {}, brand, menu, appearanceButton()), main, notices);
  addEventListener("hashchange", follow);
  // A file that is dropped on the page would otherwise take its place.
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", takeDropped, { capture: true });
  await follow();
}

function takeDropped(event: DragEvent): void {
  const dropped = [...(event.dataTransfer?.files ?? [])];
  if (dropped.length === 0) return;
  event.preventDefault();
  event.stopPropagation();
  const route = routeFor(dropped);
  go(route);
  show(route).take?.(dropped);
}

function routeFor(dropped: File[]): Route {
  if (dropped.some((file) => isHomework(file.name))) return "compito";
  return location.hash === "#docente" ? "docente" : "scrivi";
}

start().catch((error: unknown) => {
  const advice =
    "gioco non riesce a partire in questo browser. Serve una versione recente di Chrome, Edge, Firefox o Safari.";
  fill(document.body, element("p", { id: "loading", role: "alert" }, advice));
  throw error;
});
