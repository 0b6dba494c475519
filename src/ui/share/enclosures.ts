/** A run names people's files by their hash. It carries the files themselves only if its sender chooses so. */
import { strFromU8, strToU8 } from 'fflate';
import type { GivenFile } from '../../world/api';
import { kindOf } from '../files/kinds';
import type { Outgoing } from './file';
import { hideInConfig, hideInLine } from './passwords';
import type { Shared } from './shared';

export type OwnFiles = Map<string, GivenFile[]>;

export interface Choices {
  files: boolean;
  passwords: boolean;
}

const isConfig = ({ name, data }: GivenFile): boolean =>
  kindOf(name, strFromU8(data.subarray(0, 16))) === 'config';

export function secretsOf(own: OwnFiles): string[] {
  const configs = [...own.values()].flat().filter(isConfig);
  const secrets = configs.flatMap(({ data }) => hideInConfig(strFromU8(data, true)).secrets);
  return secrets.map((secret) => strFromU8(strToU8(secret, true)));
}

export function enclose(shared: Outgoing, own: OwnFiles, choices: Choices): Outgoing {
  const { run } = shared;
  if (!run || own.size === 0) return shared;
  const secrets = choices.passwords ? [] : secretsOf(own);
  const lines = run.lines.map((line) => ({
    ...line,
    text: hideInLine(line.text, secrets),
    // The hash of a reply that is a password would let guesses be checked.
    reply: secrets.length > 0 && /^(\d+\s+)?config\s/i.test(line.text) ? undefined : line.reply,
  }));
  const pack = (file: GivenFile): { name: string; base64: string } => {
    const text = strFromU8(file.data, true);
    return {
      name: file.name,
      base64: btoa(isConfig(file) && !choices.passwords ? hideInConfig(text).config : text),
    };
  };
  const files = choices.files
    ? [...own].map(([hash, given]) => ({ hash, files: given.map(pack) }))
    : undefined;
  return { ...shared, run: { ...run, lines }, enclosed: files };
}

export function unpack({ enclosed = [] }: Shared): OwnFiles {
  return new Map(
    enclosed.map(({ hash, files }) => [
      hash,
      files.map(({ name, base64 }) => ({ name, data: strToU8(atob(base64), true) })),
    ]),
  );
}

/** A sender's word for a hash is not taken: the run is pointed at what the files really hash to. */
export function repoint(run: unknown, from: string, to: string): unknown {
  return from === to ? run : JSON.parse(JSON.stringify(run).replaceAll(`":load ${from}`, `":load ${to}`));
}
