import { encodeUtf8 } from '../../engine/data/bytes';
import { show } from '../../engine/data/display';

const LONGEST = 200;

/** Text that the code had a hand in, made short and safe for a page or a terminal. */
export function readable(text: string): string {
  if (text.length <= LONGEST && /^[ -~]*$/.test(text)) return text;
  return show(encodeUtf8(text.slice(0, LONGEST))) + (text.length > LONGEST ? '…' : '');
}
