// Each view is made when it is first shown.

import { MercanteView } from "../mercante/view.ts";
import { CourseView } from "./course.ts";
import { GamesView } from "./games.ts";
import { HomeworkView } from "./homework.ts";
import { referenceView } from "./reference.ts";
import type { Route, View } from "./routes.ts";
import { TeacherView } from "./teacher.ts";
import { welcomeView } from "./welcome.ts";
import { WritingView } from "./writing.ts";

const MAKERS: Record<Route, () => View> = {
  inizio: welcomeView,
  impara: () => new CourseView(),
  scrivi: () => new WritingView(),
  compito: () => new HomeworkView(),
  giochi: () => new GamesView(),
  mercante: () => new MercanteView(),
  guida: referenceView,
  docente: () => new TeacherView(),
};

export function createView(route: Route): View {
  return MAKERS[route]();
}
