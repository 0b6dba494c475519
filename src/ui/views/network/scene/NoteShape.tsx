import type { ReactNode } from 'react';
import { Text } from '../common/Text';
import type { Note } from './notes';
import styles from '../common/network.module.css';

export function NoteShape({ x, y, width, height, words }: Note): ReactNode {
  return (
    <g className={styles.note}>
      <rect {...{ x, y, width, height }} rx={6} />
      <Text {...words} />
    </g>
  );
}
