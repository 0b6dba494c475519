/** The system calls that keep a server waiting. */
import type { Bytes } from '../data/bytes';
import type { DiskFile } from '../machine/disk';
import type { Machine } from '../machine/machine';
import type { Pause, Suspension } from '../server/call';

export type Waiting<Result> = Generator<Pause, Result, void>;

export const NO_SPACE = 'No space left on device';

export function seconds(date: number): number {
  return Math.floor(date / 1000);
}

export function* write({ disk }: Machine, file: DiskFile, data: Bytes): Waiting<boolean> {
  if (disk.speed.writeMicros > 0) yield { micros: disk.speed.writeMicros, progress: null };
  return disk.append(file, data);
}

export function* fsync({ cpu, disk }: Machine, file: DiskFile): Suspension {
  yield { micros: disk.sync(file, cpu.now) - cpu.now, progress: null };
}

/** At every instant, `path` holds all of the old text or all of the new. False if the disk is full. */
export function* replaceFile(
  machine: Machine,
  path: string,
  temporary: string,
  text: Bytes,
): Waiting<boolean> {
  const file = machine.disk.create(temporary);
  if (!(yield* write(machine, file, text))) return false;
  yield* fsync(machine, file);
  return machine.disk.rename(temporary, path);
}

/** Never returns: the pause that follows the end of a process is not resumed. */
export function* exit(machine: Machine, how: 'shutdown' | 'error'): Waiting<never> {
  yield { micros: 0, progress: null };
  machine.halt(how);
  for (;;) yield { micros: 0, progress: null };
}
