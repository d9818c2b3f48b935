// One instance of the module. A run that must wait unwinds its stack, and is rewound with the reply.

import initialise, { prepare, serve } from "../../generated/binding.js";
import { link } from "./browser.ts";

/** The deepest nesting of callbacks takes far less. */
const SUSPENDED_BYTES = 4 << 20;
const HEADER_BYTES = 8;

interface Exports {
  memory: WebAssembly.Memory;
  asyncify_start_unwind(address: number): void;
  asyncify_stop_unwind(): void;
  asyncify_start_rewind(address: number): void;
  asyncify_stop_rewind(): void;
}

export class Instance {
  private state: "running" | "unwinding" | "rewinding" = "running";
  private readonly address = prepare(SUSPENDED_BYTES);

  static async of(module: WebAssembly.Module): Promise<Instance> {
    return new Instance((await initialise({ module_or_path: module })) as unknown as Exports);
  }

  private constructor(private readonly exports: Exports) {
    link.suspend = () => this.suspend();
  }

  /** For a request that never waits. */
  answerAtOnce(request: string): string {
    link.incoming = request;
    serve();
    return link.outgoing;
  }

  async answer(request: string, reply: (update: string) => Promise<string>): Promise<string> {
    this.answerAtOnce(request);
    while (this.state === "unwinding") {
      this.exports.asyncify_stop_unwind();
      link.incoming = await reply(link.outgoing);
      this.rewind();
    }
    return link.outgoing;
  }

  private rewind(): void {
    this.state = "rewinding";
    this.exports.asyncify_start_rewind(this.address);
    serve();
  }

  private suspend(): void {
    if (this.state === "rewinding") {
      this.exports.asyncify_stop_rewind();
      this.state = "running";
      return;
    }
    const bounds = [this.address + HEADER_BYTES, this.address + SUSPENDED_BYTES];
    new Uint32Array(this.exports.memory.buffer, this.address, bounds.length).set(bounds);
    this.exports.asyncify_start_unwind(this.address);
    this.state = "unwinding";
  }
}
