import type { ReactNode } from 'react';
import type { GeoArea } from '../../../world/api';
import type { Size } from '../drawing/shapes';
import { lazy } from '../lazy';
import styles from './canvas.module.css';

const outline = lazy(() => import('./land'));

/** A map may reach past the date line on either side. */
const TURNS = [-360, 0, 360];

/** The outline is loaded when the first map needs it. The map is whole without it. */
export function Coastlines({ area, width, height }: Size & { area: GeoArea }): ReactNode {
  const land = outline.use()?.LAND;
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
