import type { KeyboardEvent, MouseEvent, SVGProps } from 'react';
import type { Site } from '../../../../world/api';

/** What a card is about. */
export type Subject =
  { kind: 'site'; site: Site } | { kind: 'link'; from: Site; to: Site } | { kind: 'message'; id: string };

export type Open = (subject: Subject, anchor: Element) => void;

/** Makes a shape a button. */
export function pressable(label: string, press: (element: Element) => void): SVGProps<SVGGElement> {
  return {
    role: 'button',
    tabIndex: 0,
    'aria-label': label,
    onClick: ({ currentTarget }: MouseEvent) => press(currentTarget),
    onKeyDown: (event: KeyboardEvent) => {
      if (event.key !== 'Enter' && event.key !== ' ') return;
      event.preventDefault();
      event.stopPropagation();
      press(event.currentTarget);
    },
  };
}
