import { type CSSProperties, type ReactNode, useMemo, useState } from 'react';
import { encode } from 'uqr';
import { useText } from '../../kit/text/language';
import { shareText } from './text';

/** A module needs whole pixels, and at least three of them, to be scanned from a screen. */
const LEAST_PIXELS = { module: 3, code: 168 };

/** Black on white in either theme, for the scanners' sake. A click fills the screen with it, for a room. */
export function QrCode({ link }: { link: string }): ReactNode {
  const text = useText(shareText);
  const [large, setLarge] = useState(false);
  const { size, path } = useMemo(() => {
    const code = encode(link, { ecc: 'L', border: 4 });
    const modules = code.data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : '')));
    return { size: code.size, path: modules.join('') };
  }, [link]);
  const width = size * Math.max(LEAST_PIXELS.module, Math.ceil(LEAST_PIXELS.code / size));
  return (
    <button type="button" className="share-qr" aria-pressed={large} onClick={() => setLarge(!large)}>
      <svg
        viewBox={`0 0 ${size} ${size}`}
        role="img"
        aria-label={text.qr}
        shapeRendering="crispEdges"
        style={{ '--width': `${width}px` } as CSSProperties}
      >
        <rect width={size} height={size} fill="#fff" />
        <path d={path} fill="#000" />
      </svg>
      {large ? text.shrink : text.enlarge}
    </button>
  );
}
