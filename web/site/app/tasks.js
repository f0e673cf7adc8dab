// The web workers that stand in for threads.

/** @type {Worker[]} */
const idle = [];
/** @type {Map<number, { worker?: Worker, reply?: Uint8Array }>} */
const tasks = new Map();
/** @type {WebAssembly.Module} */
let module;
let count = 0;

/** @param {WebAssembly.Module} compiled */
export function useModule(compiled) {
  module = compiled;
}

/**
 * @param {string} name
 * @param {Uint8Array} request
 */
export function startTask(name, request) {
  const worker =
    idle.pop() ?? new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const task = { worker };
  const finish = (/** @type {Uint8Array | undefined} */ data) => {
    Object.assign(task, { worker: undefined, reply: data });
    // One that has panicked cannot be used again.
    if (data) idle.push(worker);
    else worker.terminate();
  };
  worker.onmessage = ({ data }) => finish(data);
  worker.onerror = () => finish(undefined);
  // The request is a view of the game's memory.
  const { buffer } = request.slice();
  worker.postMessage({ module, name, buffer }, [buffer]);
  tasks.set(++count, task);
  return count;
}

export const isTaskFinished = (/** @type {number} */ number) => !tasks.get(number)?.worker;

/** @param {number} number */
export function endTask(number) {
  const task = tasks.get(number);
  tasks.delete(number);
  task?.worker?.terminate();
  return task?.reply;
}
