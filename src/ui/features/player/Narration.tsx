import type { ReactNode } from 'react';
import { useNarrator } from './narrators';

export function Caption(): ReactNode {
  const narrator = useNarrator();
  return narrator ? <narrator.Caption /> : <div className="caption-bar" />;
}

export function Beats(): ReactNode {
  const narrator = useNarrator();
  return narrator ? <narrator.List /> : <div className="side-gap" />;
}
