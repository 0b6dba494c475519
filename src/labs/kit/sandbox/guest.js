// The sandbox's own side of `../app.ts`. It runs inside QuickJS, before any lab's code. All that crosses is JSON.
(host, names) => {
  'use strict';
  /** By id: each process's functions, the functions of background tasks, and the calls that wait for an answer. */
  const kept = new Map();
  /** Errors that are Redis's or the network's, and no mistake in the code. */
  const refusals = new WeakSet();
  let application;
  let lastKept = 0;

  const tell = (...message) => host(JSON.stringify(message));

  function pack(value) {
    if (value === undefined) return { $: 'undefined' };
    if (typeof value === 'function') {
      kept.set(--lastKept, value);
      return { $: lastKept };
    }
    const exact = typeof value === 'bigint' || (typeof value === 'number' && !Number.isFinite(value));
    return exact ? String(value) : value;
  }

  const revive = (_, value) => (value?.$ === undefined ? value : proxy(value.$));
  const parse = (text) => JSON.parse(text, text.includes('{"$":') ? revive : undefined);

  function proxy(target) {
    return (...args) => {
      const error = new Error();
      const [kind, value] = parse(tell('call', error.stack, target, args.map(pack)));
      if (kind === 'value') return value;
      if (kind === 'mistake') throw new TypeError(value);
      return new NativePromise((resolve, reject) => kept.set(value, { resolve, reject, error }));
    };
  }

  async function run(task, begin) {
    try {
      const value = await begin();
      tell(
        'end',
        '',
        task,
        ['string', 'number', 'boolean'].includes(typeof value) || value === null ? [value] : [],
      );
    } catch (error) {
      const refused = refusals.has(error);
      tell('fail', String(error?.stack), task, refused ? error.message : describe(error), refused);
    }
  }

  function describe(value) {
    if (value instanceof NativePromise) return '[Promise]';
    try {
      return typeof value === 'object' && !(value instanceof Error) ? JSON.stringify(value) : String(value);
    } catch {
      return typeof value;
    }
  }

  const orders = {
    start: (task, process, name, args) =>
      run(task, () => {
        if (!kept.has(process)) kept.set(process, application());
        const functions = kept.get(process);
        if (typeof functions?.[name] !== 'function') tell('missing', '', name);
        return functions[name](...args);
      }),
    resume: (task, id) => run(task, take(id)),
    give: (id, value) => take(id).resolve(value?.[0]),
    refuse(id, message) {
      const { reject, error } = take(id);
      error.message = message;
      refusals.add(error);
      reject(error);
    },
  };

  function take(id) {
    const value = kept.get(id);
    kept.delete(id);
    return value;
  }

  const NativePromise = Promise;
  const library = Object.fromEntries(JSON.parse(names).map((name) => [name, proxy(name)]));
  const { now, random, log, ...globals } = library;
  Math.random = random;
  const print = (...values) => log(values.map(describe).join(' '));

  /** For a habit that cannot work here. The host has the words for each `kind`. */
  const slip = (kind) =>
    function () {
      throw new TypeError(`slip: ${kind}`);
    };
  // Without these, a forgotten await would send `NaN`, or compare as false, and say nothing.
  for (const use of [Symbol.toPrimitive, 'toJSON'])
    Reflect.defineProperty(NativePromise.prototype, use, { value: slip('await') });
  for (const method of ['get', 'set', 'del', 'incr', 'decr', 'expire', 'setnx', 'eval', 'multi'])
    globals.redis[method] = slip('method');
  Object.assign(globalThis, globals, {
    NOW: { $: 'now' },
    command: (...words) => ({ words: words.map(pack) }),
    script: (...parts) => ({ script: parts.map(pack) }),
    Date: Object.assign(slip('date'), { now }),
    console: { log: print, info: print, debug: print, warn: print, error: print },
    // Nothing else tells the line of a promise that never settles.
    Promise: new Proxy(NativePromise, {
      construct(...args) {
        tell('promise', new Error().stack);
        return Reflect.construct(...args);
      },
    }),
  });

  // Workers are separate processes, so they must not be able to leave each other notes on a built-in object.
  const frozen = new Set();
  function freeze(object) {
    if (Object(object) !== object || frozen.has(object)) return;
    frozen.add(object);
    for (const key of Reflect.ownKeys(object)) {
      const property = Object.getOwnPropertyDescriptor(object, key);
      const inherited = object === Object.prototype || object === Error.prototype || object instanceof Error;
      if (inherited && property.configurable && property.writable) allowOverride(object, key, property.value);
      Object.values(property).forEach(freeze);
    }
    freeze(Object.getPrototypeOf(object));
    Object.freeze(object);
  }

  /** A frozen prototype would forbid `error.name = …` too. */
  function allowOverride(object, key, value) {
    const get = () => value;
    const set = function (own) {
      Object.defineProperty(this, key, { value: own, writable: true, enumerable: true, configurable: true });
    };
    Object.defineProperty(object, key, { get: Object.freeze(get), set: Object.freeze(set) });
  }

  const iterators = [[], '', new Map(), new Set()].map((items) => items[Symbol.iterator]());
  [globalThis, async () => {}, function* () {}, async function* () {}, ...iterators].forEach(freeze);

  return (text, compiled) => {
    if (text === 'where') return new Error().stack;
    if (compiled) return void (application = compiled);
    const [forgotten, order, ...args] = parse(text);
    for (const id of forgotten) kept.delete(id);
    orders[order](...args);
  };
};
