import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { testMachine } from '../testing';
import { sizeClass, slabPages } from './size-classes';

function classesUpTo(limit, quantum) {
  return [...new Set(Array.from({ length: limit }, (_, size) => sizeClass(size + 1, quantum)))];
}

describe('size classes', () => {
  const above128 = [160, 192, 224, 256, 320, 384, 448, 512, 640];

  it('are those of upstream jemalloc with a step of 8', () => {
    expect(classesUpTo(640, 8)).toEqual([8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, ...above128]);
  });

  it("are those of Debian's jemalloc with a step of 16", () => {
    expect(classesUpTo(640, 16)).toEqual([8, 16, 32, 48, 64, 80, 96, 112, 128, ...above128]);
  });

  it('fill their slabs exactly', () => {
    expect([8, 48, 80, 112, 14336].map(slabPages)).toEqual([1, 3, 5, 7, 7]);
  });
});

describe('the heap', () => {
  it('never overlaps allocations, and counts them exactly', () => {
    const size = fc.oneof(fc.integer({ min: 1, max: 130 }), fc.integer({ min: 1000, max: 70_000 }));
    const action = fc.tuple(fc.constantFrom('allocate', 'allocate', 'free', 'resize'), size, fc.nat());
    fc.assert(
      fc.property(fc.array(action, { maxLength: 400, size: 'max' }), (actions) => {
        const { heap } = testMachine();
        const live = [];
        for (const [kind, bytes, pick] of actions) {
          const index = pick % live.length;
          if (kind === 'allocate' || live.length === 0) live.push([heap.allocate(bytes), bytes]);
          else if (kind === 'free') heap.free(live.splice(index, 1)[0][0]);
          else live[index] = [heap.resize(live[index][0], bytes), bytes];
        }
        live.sort((a, b) => a[0] - b[0]);
        live.forEach(([address, bytes], i) => {
          expect(heap.sizeAt(address)).toBe(heap.classOf(bytes));
          expect(address + heap.sizeAt(address)).toBeLessThanOrEqual(live[i + 1]?.[0] ?? Infinity);
        });
        expect(heap.used).toBe(live.reduce((sum, [, bytes]) => sum + heap.classOf(bytes), 0));
      }),
      { seed: 1, numRuns: 60 },
    );
  });

  it('keeps a page while one region of it is in use', () => {
    const { heap } = testMachine();
    const addresses = Array.from({ length: 64 * 10 }, () => heap.allocate(64));
    const survivors = addresses.filter((_, i) => i % 64 === 0);
    for (const address of addresses) if (!survivors.includes(address)) heap.free(address);
    expect([heap.used, heap.activePages]).toEqual([640, 10]);
    for (const address of survivors) heap.free(address);
    expect([heap.used, heap.activePages]).toEqual([0, 1]);
  });

  it('reuses the pages of freed large allocations', () => {
    const { heap } = testMachine();
    const [a, b] = [heap.allocate(16384), heap.allocate(16384), heap.allocate(16384)];
    heap.free(a);
    heap.free(b);
    expect(heap.allocate(32768)).toBe(a);
  });

  it('refuses a double free', () => {
    const { heap } = testMachine();
    const address = heap.allocate(16);
    heap.free(address);
    expect(() => heap.free(address)).toThrow('Double free');
  });
});
