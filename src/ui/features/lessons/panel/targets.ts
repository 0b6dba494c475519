/** Which of a diagram's items stand for a prediction's targets. */
import type { Target } from '../../../../world/lessons/api';
import type { ItemData } from '../../../kit/canvas/picking';
import type { Language } from '../../../kit/text/language';
import { bytesText } from '../../../views/bytes/text';
import { skiplistText } from '../../../views/skiplist/text';

/** The diagram's names for parts, where they are not the frame's. */
const PARTS: Record<string, string> = { keys: 'dict', embstr: 'sds' };

/** As the diagram writes it. */
export function nameOf({ role, label }: Target, language: Language): string {
  if (role === 'header') return skiplistText[language].head;
  return role ? bytesText[language].roles[role] : label;
}

export function targetOf(targets: Target[], data: ItemData): { target: Target; piece: boolean } | undefined {
  const own = PARTS[String(data.part)] ?? data.part;
  const find = (element: unknown, id: unknown, piece: boolean, part = own): ReturnType<typeof targetOf> => {
    const target = targets.find((it) => it.part === part && it.element === element && it.id === id);
    return target && { target, piece };
  };
  const bucket = `${data.table}:${data.bucket}`;
  switch (data.kind) {
    case 'bucket':
      return find('bucket', bucket, false);
    case 'entry':
      return find('entry', data.id, false) ?? find('bucket', bucket, true);
    case 'level':
      return find('node', data.id, true);
    case 'item':
      return (
        find('node', data.node, true) ??
        find('field', data.id, true, 'listpack') ??
        find('field', data.id, true, 'ziplist')
      );
    default:
      return find(data.kind, data.id, false);
  }
}
