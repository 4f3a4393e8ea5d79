import { isQuiet, type Job } from "./job.js";

/** For each request under way, so many answers may wait for a thread, a commit or the stages. */
const ANSWERS_A_REQUEST = 5;
/** A full commit for each of the three. More would only wait longer, and take memory. */
const MAX_ANSWERS = 96;
const MAX_ANSWER_BYTES = 64 * 2 ** 20;

/**
 * Bounds the requests under way, and apart from them the answers in the dataflow. Under one bound, nothing would be
 * fetched, and the threads would stand idle, through every commit.
 */
export class Slots {
  /** The most jobs that are under way at once. */
  readonly capacity: number;
  readonly #requests = new Set<string>();
  /** The size of each answer, by its job's key. */
  readonly #answers = new Map<string, number>();
  #bytes = 0;
  #taken = 0;

  constructor(private readonly concurrency: number) {
    // Whoever asks for one request at a time gets a crawl that learns from each page before it chooses the next.
    this.capacity = concurrency + Math.min(MAX_ANSWERS, ANSWERS_A_REQUEST * (concurrency - 1));
  }

  /** Jobs that have not been released. */
  get taken(): number {
    return this.#taken;
  }

  get hasRoom(): boolean {
    const requests = this.#requests.size;
    return (
      requests < this.concurrency && requests + this.#answers.size < this.capacity && this.#bytes < MAX_ANSWER_BYTES
    );
  }

  /** The same job, holding a slot until its release. */
  take(job: Job): Job {
    this.#taken++;
    this.#requests.add(job.key);
    const fetch: Job["fetch"] = async (signal) => {
      const answer = await job.fetch(signal);
      const bytes = answer.kind === "fetched" ? answer.body.length : 0;
      this.#requests.delete(job.key);
      this.#bytes += bytes;
      // A quiet answer holds no body, and may wait long for its commit.
      if (!isQuiet(job, answer)) this.#answers.set(job.key, bytes);
      return answer;
    };
    return { ...job, fetch };
  }

  release({ key }: Job): void {
    this.#taken--;
    this.#bytes -= this.#answers.get(key) ?? 0;
    this.#requests.delete(key);
    this.#answers.delete(key);
  }
}
