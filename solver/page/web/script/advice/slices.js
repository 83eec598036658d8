// Long solves run in short slices between taps. Unlike a worker, that needs no second file.

const SLICE = 10; // milliseconds

/** Work that is done once for each argument. If one caller gives up, the next carries on.
 * @template T @param {(argument: number) => Work<T>} start */
export function shared(start) {
  /** @type {Map<number, {work: Work<T>, step?: IteratorResult<undefined, T>}>} */
  const jobs = new Map();
  /** @param {number} argument @returns {Work<T>} */
  return function* (argument) {
    const job = jobs.get(argument) ?? { work: start(argument) };
    jobs.set(argument, job);
    while (!job.step?.done) {
      job.step = job.work.next();
      if (!job.step.done) yield;
    }
    return job.step.value;
  };
}

/** Makes a function that gives the result of some work, or undefined while that is running.
 * Work under a new name takes the place of the old.
 * @param {() => void} finished is told of a result that came late */
export function inSlices(finished) {
  /** @type {{name?: unknown, work?: Work<unknown>, result?: any}} */
  let job = {};
  let queued = false;
  const { port1, port2 } = new MessageChannel(); // a timer would idle between slices

  /** Says whether the work is done. @param {Work<unknown>} work */
  function run(work) {
    const end = performance.now() + SLICE;
    let step = work.next();
    while (!step.done && performance.now() < end) step = work.next();
    job = step.done ? { name: job.name, result: step.value } : { name: job.name, work };
    if (!step.done && !queued) {
      queued = true;
      port2.postMessage(null);
    }
    return step.done;
  }

  port1.onmessage = () => {
    queued = false;
    if (job.work && run(job.work)) finished();
  };

  /** @template T @param {unknown} name @param {() => Work<T>} start @returns {T | undefined} */
  return (name, start) => {
    if (name !== job.name) {
      job = { name };
      run(start());
    }
    return job.result;
  };
}
