/** `PFSELFTEST`, with a tenth of Redis's elements and rounds, since a browser tab has to sit through it. */
import { bytes } from '../../data/bytes';
import { Random } from '../../machine/random';
import { estimate, histogramOf, probe } from '../../overlays/hll-estimate';
import {
  DENSE_BYTES,
  REGISTERS,
  denseRegister,
  emptySparse,
  setDenseRegister,
  unpack,
} from '../../overlays/hll-format';
import { HyperLogLog } from '../../overlays/hyperloglog';
import type { Call, Suspension } from '../../server/call';
import { error } from '../arguments';
import { rawString } from './strings';

const ROUNDS = 100;
const ELEMENTS = 1_000_000;
const SLICE = 20_000;
/** Six standard errors. */
const TOLERANCE = (6 * 1.04) / Math.sqrt(REGISTERS);

/** Registers straddle bytes, and a write must leave its neighbours alone. */
function testPacking(random: Random): void {
  const data = new Uint8Array(DENSE_BYTES);
  for (let round = 0; round < ROUNDS; round++) {
    const written = new Uint8Array(REGISTERS).map(() => random.below(64));
    written.forEach((value, index) => setDenseRegister(data, index, value));
    written.forEach((value, index) => {
      const read = denseRegister(data, index);
      if (read !== value) throw error(`TESTFAILED Register ${index} should be ${value} but is ${read}`);
    });
  }
}

function checkEstimate(hll: HyperLogLog, plain: Uint8Array, added: number, sparseLimit: number): void {
  if (added < Math.floor(sparseLimit / 2) && !hll.sparse) throw error('TESTFAILED sparse encoding not used');
  const count = estimate(histogramOf(plain));
  if (count !== estimate(histogramOf(unpack(hll.data)!))) throw error('TESTFAILED dense/sparse disagree');
  const miss = Math.abs(count - added);
  if (miss > Math.ceil(TOLERANCE * added))
    throw error(`TESTFAILED Too big error. card:${added} abserr:${miss}`);
}

export function* selfTest(call: Call): Suspension {
  const { machine, config } = call.server;
  const sparseLimit = config.values['hll-sparse-max-bytes'];
  testPacking(new Random(0, 'pfselftest'));
  const hll = new HyperLogLog(machine, rawString(call, emptySparse()), sparseLimit);
  const plain = new Uint8Array(REGISTERS);
  try {
    for (let added = 1, checkpoint = 1; added <= ELEMENTS; added++) {
      const { index, count } = probe(bytes(`${added}`));
      plain[index] = Math.max(plain[index]!, count);
      hll.raise(index, count);
      if (added === checkpoint) {
        checkEstimate(hll, plain, added, sparseLimit);
        checkpoint *= 10;
      }
      if (added % SLICE === 0) yield { micros: 0, progress: added / ELEMENTS };
    }
  } finally {
    machine.heap.release(hll.value);
  }
  call.reply.ok();
}
