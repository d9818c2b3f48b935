// gioco in a worker, which is started when needed and can always be ended.

import {
  type Answer,
  type Kind,
  type Problem,
  type Requests,
  request,
  type Size,
  type Update,
  USUAL_SIZE,
} from "../protocol.ts";
import { files } from "../storage/files.ts";
import { catalogue, module } from "./local.ts";
import type { Contents, FromWorker, ToWorker, TrapCause } from "./messages.ts";

/** How long a run has to stop by itself, and so keep its names. */
const GRACE_MILLISECONDS = 300;

export interface Listener {
  update(update: Update): void;
  size(): Size;
  saved?(name: string): void;
}

interface Job {
  request: string;
  listener: Listener;
  finish(answer: Answer<Kind>): void;
}

const NOBODY: Listener = { update() {}, size: () => USUAL_SIZE };
const workerAddress = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

export class Engine {
  private worker: Worker | undefined;
  /** The files as the worker has them. */
  private known = new Map<string, Contents>();
  /** The first is under way. */
  private jobs: Job[] = [];
  private deadline = 0;

  /** With `patience`, in milliseconds, a request that takes longer is called off. */
  constructor(private readonly patience?: number) {}

  get isBusy(): boolean {
    return this.jobs.length > 0;
  }

  ask<K extends Kind>(kind: K, details: Requests[K][0], listener = NOBODY): Promise<Answer<K>> {
    return new Promise((resolve) => {
      this.jobs.push({ request: request(kind, details), listener, finish: resolve as Job["finish"] });
      if (this.jobs.length === 1) this.begin();
    });
  }

  sendLine(line: string | null): void {
    this.worker?.postMessage({ kind: "line", line } satisfies ToWorker);
  }

  sendKey(key: string): void {
    this.worker?.postMessage({ kind: "key", key } satisfies ToWorker);
  }

  stop(): void {
    if (!this.isBusy || this.deadline) return;
    this.worker?.postMessage({ kind: "stop" } satisfies ToWorker);
    this.deadline = setTimeout(() => this.cancel(), GRACE_MILLISECONDS);
  }

  /** Calls off every request, and forgets the session if there was any. */
  cancel(): void {
    if (!this.isBusy) return;
    this.dismiss();
    for (const job of this.jobs.splice(0)) job.finish({ isCancelled: true, events: [] });
  }

  private dismiss(): void {
    this.clearDeadline();
    this.worker?.terminate();
    this.worker = undefined;
    this.known = new Map();
  }

  private clearDeadline(): void {
    clearTimeout(this.deadline);
    this.deadline = 0;
  }

  private begin(): void {
    const [job] = this.jobs;
    if (!job) return;
    this.worker ??= this.start();
    const message = { request: job.request, files: this.changedFiles(), size: job.listener.size() };
    this.worker.postMessage({ kind: "request", ...message } satisfies ToWorker);
    if (this.patience) this.deadline = setTimeout(() => this.cancel(), this.patience);
  }

  private start(): Worker {
    const worker = new Worker(workerAddress);
    // One that has been dismissed may still have something on its way.
    const hear = (message: FromWorker) => {
      if (worker === this.worker) this.hear(message);
    };
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => hear(data);
    worker.onerror = ({ message }) => hear({ kind: "trap", cause: "bug", details: message, saved: [] });
    worker.postMessage({ kind: "start", module } satisfies ToWorker);
    return worker;
  }

  private changedFiles(): [string, Contents | null][] {
    const before = this.known;
    const now = files.all();
    this.known = now;
    const names = new Set([...before.keys(), ...now.keys()]);
    const changed = [...names].filter((name) => before.get(name) !== now.get(name));
    return changed.map((name) => [name, now.get(name) ?? null]);
  }

  private hear(message: FromWorker): void {
    for (const [name, text] of message.saved) {
      const contents = { text };
      this.known.set(name, contents);
      files.writeForScript(name, contents);
      this.jobs[0]?.listener.saved?.(name);
    }
    const [job] = this.jobs;
    if (!job) return;
    if (message.kind === "update") {
      job.listener.update(message.update);
      this.worker?.postMessage({ kind: "shown", size: job.listener.size() } satisfies ToWorker);
      return;
    }
    if (message.kind === "trap") this.dismiss();
    this.clearDeadline();
    this.jobs.shift();
    job.finish(
      message.kind === "answer" ? JSON.parse(message.answer) : { failure: trapped(message), events: [] },
    );
    this.begin();
  }
}

function trapped({ cause, details }: { cause: TrapCause; details: string }): Problem {
  if (cause === "stack") return catalogue().outOfStack;
  if (cause === "memory") return catalogue().outOfMemory;
  const spoken =
    "Qualcosa si è rotto dentro gioco, e non è colpa del tuo programma. I tuoi file sono al sicuro.";
  return {
    rendered: `${spoken}\n${details}`,
    spoken,
    message: spoken,
    isWarning: false,
    status: 1,
    file: null,
    line: null,
  };
}
