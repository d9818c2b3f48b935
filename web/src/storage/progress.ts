// Which lessons are passed, and how many hints each has shown.

import * as store from "./store.ts";

const KEY = "lesson.";

interface Progress {
  isPassed: boolean;
  hints: number;
}

export function progressOf(lesson: string): Progress {
  const { isPassed, hints } = store.parsed(store.read(KEY + lesson));
  return { isPassed: isPassed === true, hints: typeof hints === "number" ? hints : 0 };
}

export function advance(lesson: string, change: Partial<Progress>): void {
  store.write(KEY + lesson, JSON.stringify({ ...progressOf(lesson), ...change }));
}

export function onProgressElsewhere(listener: () => void): void {
  store.onOtherTab(KEY, listener);
}
