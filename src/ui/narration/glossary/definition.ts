import { type Catalogue, catalogue } from '../../kit/text/language';

interface Definition {
  /** The first is the heading. A text that uses any of them mentions the term. */
  names: [string, ...string[]];
  explanation: string;
}

export function term(
  en: [names: Definition['names'], explanation: string],
  zh: [names: Definition['names'], explanation: string],
): Catalogue<Definition> {
  return catalogue({ names: en[0], explanation: en[1] }, { names: zh[0], explanation: zh[1] });
}
