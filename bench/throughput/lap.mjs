import { readdirSync, readFileSync } from "node:fs";

/** What every crawler is told: `seeds`, `origins`, `pages`, `concurrency`, and Crosscurrent's `config`. */
export const course = JSON.parse(process.argv[2]);

/** One crawler's run, as it reports it. Made after the imports, so that loading code is not counted. */
export class Lap {
  #doneAt = {};
  /** Before any worker starts, the other threads are those on which V8 compiles and collects garbage. */
  #helpers = readdirSync("/proc/self/task").filter((thread) => thread !== String(process.pid));
  #cpuAtStart = this.#cpuUsed();
  #peakMb = 0;
  #sampler = setInterval(() => this.#sampleMemory(), 250).unref();

  done(url) {
    this.#doneAt[url] = performance.timeOrigin + performance.now();
  }

  /** `diskBytes` is what the crawler has kept. */
  finish(diskBytes) {
    clearInterval(this.#sampler);
    this.#sampleMemory();
    const [cpuMs, mainThreadMs, helpersMs] = this.#cpuUsed().map((used, index) => used - this.#cpuAtStart[index]);
    console.log(
      JSON.stringify({ doneAt: this.#doneAt, cpuMs, mainThreadMs, helpersMs, peakMb: this.#peakMb, diskBytes }),
    );
  }

  #cpuUsed() {
    const { user, system } = process.cpuUsage();
    return [(user + system) / 1000, cpuOf(process.pid), this.#helpers.reduce((sum, thread) => sum + cpuOf(thread), 0)];
  }

  #sampleMemory() {
    const kilobytes = /RssAnon:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))[1];
    this.#peakMb = Math.max(this.#peakMb, kilobytes / 1024);
  }
}

function cpuOf(thread) {
  const [nanoseconds] = readFileSync(`/proc/self/task/${thread}/schedstat`, "utf8").split(" ");
  return nanoseconds / 1e6;
}
