import type { InputItem } from "../src/text/files/input-item.js";

export interface Numbered {
  position: number;
  input: InputItem;
}

/** An `ingest`'s inputs. A pipe can be read only once, so each is kept until it is committed, in case its run fails. */
export class InputQueue {
  readonly #kept: InputItem[] = [];
  #committed = 0;
  #reading: Promise<boolean> | undefined;

  /** `headAtStart` is the journal's, before the first input. */
  constructor(
    private readonly source: AsyncIterator<InputItem>,
    readonly headAtStart: number,
  ) {}

  /** All that are not yet committed, numbered from 0, and a way to say that they are. */
  remaining(): { inputs: AsyncGenerator<Numbered>; commitThrough(position: number): void } {
    const start = this.#committed;
    return {
      inputs: this.#from(start),
      commitThrough: (position): void => {
        this.#committed += this.#kept.splice(0, start + position + 1 - this.#committed).length;
      },
    };
  }

  async *#from(start: number): AsyncGenerator<Numbered> {
    for (let position = 0; ; position++) {
      while (start + position >= this.#committed + this.#kept.length) if (!(await this.#readOne())) return;
      yield { position, input: this.#kept[start + position - this.#committed] as InputItem };
    }
  }

  /** Shared, since a run that has failed may still be waiting for the next input. */
  #readOne(): Promise<boolean> {
    this.#reading ??= this.source.next().then(({ done, value }) => {
      this.#reading = undefined;
      if (!done) this.#kept.push(value);
      return !done;
    });
    return this.#reading;
  }
}
