import { useLanguage } from '../../kit/text/language';
import type { Source } from '../../state/lesson-place';
import { editText } from './kept/drafts';
import { textOf } from './opening';
import { unavailable } from './workers';

export function editSource(source: Source): void {
  textOf(source, useLanguage.getState().language)
    .then((text) => editText(text ?? ''))
    .catch(unavailable);
}
