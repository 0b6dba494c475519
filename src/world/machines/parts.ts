/** The code that the first prompt does not need. `prepare` fetches it, and it is at hand from then on. */
interface Parts {
  network: typeof import('../network');
  sentinel: typeof import('../../engine/sentinel');
  cluster: typeof import('../../engine/cluster');
  desk: typeof import('../cluster');
  parser: typeof import('../console/parse');
  survey: typeof import('../console/survey');
}

export type PartName = keyof Parts;

const loaded: Partial<Parts> = {};

export function part<Name extends PartName>(name: Name): Parts[Name] {
  const found = loaded[name];
  if (!found) throw new Error(`The ${name} code is used before it has been fetched`);
  return found;
}

export const hasPart = (name: PartName): boolean => name in loaded;

export function keepPart<Name extends PartName>(name: Name, code: Parts[Name]): void {
  loaded[name] = code;
}
