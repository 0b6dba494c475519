import type { Lab } from '../../labs/kit/lab';
import { LABS } from '../../labs/list';
import type { Refused } from '../machines/targets';
import type { Choice } from './api';
import { LAB } from './messages';

/** The values that a lab starts with. */
export function controlsOf(lab: Lab, byHand: boolean): Record<string, number> {
  return Object.fromEntries(
    Object.entries(lab.controls).map(([name, control]) => [
      name,
      (byHand ? control.byHand : undefined) ?? control.initial,
    ]),
  );
}

/** Reads `LAB [VERSION] [CONTROL VALUE]…`. A value may have its unit: `300ms`, `20%`. */
export async function readChoice(
  words: string[],
  byHand: boolean,
): Promise<{ lab: Lab; choice: Choice } | Refused> {
  const [id, ...rest] = words.map((word) => word.toLowerCase());
  if (id === undefined || !Object.hasOwn(LABS, id)) return { refused: LAB.noLab(id, Object.keys(LABS)) };
  const { lab } = await LABS[id]!();
  const versions = Object.keys(lab.versions);
  const names = Object.keys(lab.controls);
  const version = rest.length > 0 && !names.includes(rest[0]!) ? rest.shift()! : versions[0]!;
  if (!versions.includes(version)) return { refused: LAB.noVersion(version, [...versions, ...names]) };

  const controls = controlsOf(lab, byHand);
  for (let at = 0; at < rest.length; at += 2) {
    const [name, word] = [rest[at]!, rest[at + 1]];
    if (!names.includes(name)) return { refused: LAB.noControl(name, names) };
    const { values, unit = '' } = lab.controls[name]!;
    const value = values.find((offered) => word === String(offered) || word === `${offered}${unit}`);
    if (value === undefined) return { refused: LAB.noValue(word, values) };
    controls[name] = value;
  }
  return { lab, choice: { lab: id, version, controls, byHand } };
}
