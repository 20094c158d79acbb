/** The engine that runs in workers: one for each party, and the referee's for everything else. */
import { type Args, connect, type Engine, type Name, type Result } from "./engine.ts";
import { Remote } from "./remote.ts";

/** A cancelled job may run this much longer, since a new worker would take longer to start. */
const GRACE_MS = 60;

/** Jobs that take turns on the same workers, so that ending one touches no other. */
class Lane {
  readonly #remotes: Remote[];
  #tail: Promise<unknown> = Promise.resolve();

  constructor(names: string[]) {
    this.#remotes = names.map((name) => new Remote(`setjoin ${name}`));
  }

  run<T>(
    workers: number,
    signal: AbortSignal | undefined,
    job: (remotes: Remote[]) => Promise<T>,
  ): Promise<T> {
    const remotes = this.#remotes.slice(0, workers);
    const interrupt = (): void => {
      for (const remote of remotes) remote.interrupt();
    };
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      let running = false;
      let grace: ReturnType<typeof setTimeout> | undefined;
      const cancel = (): void => {
        reject(signal?.reason);
        if (running) grace = setTimeout(interrupt, GRACE_MS);
      };
      signal?.addEventListener("abort", cancel);
      this.#tail = this.#tail.then(async () => {
        try {
          signal?.throwIfAborted();
          await this.warm(workers);
          signal?.throwIfAborted();
          running = true;
          resolve(await job(remotes));
        } catch (error) {
          // When one party fails, the others would wait for it for ever.
          interrupt();
          reject(error);
        } finally {
          clearTimeout(grace);
          signal?.removeEventListener("abort", cancel);
        }
      });
    });
  }

  async warm(workers: number): Promise<void> {
    await Promise.all(this.#remotes.slice(0, workers).map((remote) => remote.ready()));
  }
}

const referee = new Lane(["referee"]);
const parties = new Lane(["Alice", "Bob", "party 3", "party 4", "party 5", "party 6", "party 7", "party 8"]);

/** Starts Alice's and Bob's workers ahead of their first run. A failure is reported by that run. */
export function warmParties(): void {
  parties.warm(2).catch(() => {});
}

export const workers: Engine = {
  call<K extends Name>(name: K, args: Args<K>, signal?: AbortSignal): Promise<Result<K>> {
    return referee.run(1, signal, ([remote]) => remote?.ask({ name, args }) as Promise<Result<K>>);
  },

  converse(seats, watch = {}) {
    return parties.run(seats.length, watch.signal, (remotes) =>
      connect(seats, watch, async (me, seat, ports, record) => {
        const remote = remotes[me];
        if (!remote) throw new Error(`there can be at most ${remotes.length} parties`);
        return remote.ask(
          { seat, ports },
          ports.filter((port) => port !== undefined),
          record,
        );
      }),
    );
  },
};
