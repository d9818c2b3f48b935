// Answers one request at a time, and gives a run what it waits for.

import { type Need, type Size, type Update, USUAL_SIZE } from "../protocol.ts";
import { link } from "./browser.ts";
import { Instance } from "./instance.ts";
import type { FromWorker, ToWorker, TrapCause } from "./messages.ts";

const MAX_UNREAD_KEYS = 32;

/** What the page has sent for the request under way. */
interface Run {
  lines: (string | null)[];
  keys: string[];
  /** How many updates the page has not yet said that it has shown. */
  unshown: number;
  lastNeed?: Need["kind"];
  isStopped: boolean;
}

let instance: Promise<Instance>;
let size: Size = USUAL_SIZE;
let run = newRun();
let wake = (): void => {};

function newRun(): Run {
  return { lines: [], keys: [], unshown: 0, isStopped: false };
}

self.onmessage = ({ data: message }: MessageEvent<ToWorker>) => {
  switch (message.kind) {
    case "start":
      instance = Instance.of(message.module);
      break;
    case "request":
      for (const [name, contents] of message.files) {
        if (contents) link.files.set(name, contents);
        else link.files.delete(name);
      }
      run = newRun();
      size = message.size;
      void serve(message.request);
      break;
    case "shown":
      run.unshown -= 1;
      size = message.size;
      break;
    case "line":
      run.lines.push(message.line);
      break;
    case "key":
      if (run.keys.length < MAX_UNREAD_KEYS) run.keys.push(message.key);
      break;
    case "stop":
      run.isStopped = true;
      break;
  }
  wake();
};

function takeSaved(): [string, string][] {
  const saved = [...link.saved];
  link.saved.clear();
  return saved;
}

function post(message: FromWorker): void {
  postMessage(message);
}

async function serve(request: string): Promise<void> {
  try {
    const answer = await (await instance).answer(request, reply);
    post({ kind: "answer", answer, saved: takeSaved() });
  } catch (error) {
    post({ kind: "trap", cause: causeOf(error), details: link.panic || String(error), saved: takeSaved() });
  }
}

/** Rust stops without a panic only when it gets no more memory. */
function causeOf(error: unknown): TrapCause {
  if (/call stack|too much recursion/i.test(String(error))) return "stack";
  const isMemory = link.panic
    ? /capacity overflow/.test(link.panic)
    : /unreachable|memory/i.test(String(error));
  return isMemory ? "memory" : "bug";
}

async function reply(written: string): Promise<string> {
  const update: Update = JSON.parse(written);
  const { need } = update;
  const isNews = update.events.length > 0 || link.saved.size > 0 || need.kind === "line";
  if (isNews || need.kind !== run.lastNeed) {
    run.unshown += 1;
    post({ kind: "update", update, saved: takeSaved() });
  }
  run.lastNeed = need.kind;
  await letMessagesIn();
  // Endless output goes no faster than the page takes it.
  await until(() => run.unshown <= 1);
  const answer = await fulfil(need);
  return JSON.stringify({ answer, isStopped: run.isStopped, size });
}

async function fulfil(need: Need): Promise<string | null> {
  switch (need.kind) {
    case "nothing":
      return null;
    case "line":
      await until(() => run.lines.length > 0);
      run.keys = [];
      return run.lines.shift() ?? null;
    case "key":
      await until(() => run.keys.length > 0, need.seconds);
      return run.keys.shift() ?? null;
    case "pause":
      await until(() => false, need.seconds);
      return null;
  }
}

async function until(holds: () => boolean, seconds?: number): Promise<void> {
  let isLate = seconds === 0;
  const expire = () => {
    isLate = true;
    wake();
  };
  const timer = seconds ? setTimeout(expire, seconds * 1000) : 0;
  while (!holds() && !run.isStopped && !isLate) {
    await new Promise<void>((resolve) => {
      wake = resolve;
    });
  }
  clearTimeout(timer);
}

/** A timer would do, but takes 4 ms at least. */
const turnstile = new MessageChannel();

function letMessagesIn(): Promise<unknown> {
  return new Promise((resolve) => {
    turnstile.port1.onmessage = resolve;
    turnstile.port2.postMessage(null);
  });
}
