import { type ReactNode, useEffect, useState } from 'react';
import type { GeoArea } from '../../../world/api';
import type { Size } from '../drawing/shapes';
import styles from './canvas.module.css';

/** A map may reach past the date line on either side. */
const TURNS = [-360, 0, 360];

/** The outline is loaded when the first map needs it. The map is whole without it. */
export function Coastlines({ area, width, height }: Size & { area: GeoArea }): ReactNode {
  const [land, setLand] = useState('');
  useEffect(() => void import('./land').then(({ LAND }) => setLand(LAND), reportError), []);
  const { west, east, south, north } = area;
  const viewBox = [west, -north, east - west, north - south].join(' ');
  return (
    <svg className={styles.land} width={width} height={height} viewBox={viewBox} preserveAspectRatio="none">
      {TURNS.map((turn) => (
        <path key={turn} d={land} transform={`translate(${turn})`} />
      ))}
    </svg>
  );
}
