/** Shows a layout on as much of the stage as it is given, with zoom, pan and tips. */
import { Maximize, Minus, Move, Plus } from 'lucide-react';
import {
  type KeyboardEvent,
  type ReactNode,
  useCallback,
  useEffect,
  useEffectEvent,
  useRef,
  useState,
} from 'react';
import { focusOf, type Layout, reveal } from '../drawing/fit';
import type { Point } from '../drawing/shapes';
import { useText } from '../text/language';
import { Lens } from './Lens';
import { type Pointed, Shapes } from './Shapes';
import { canvasText } from './text';
import { TipCard } from './TipCard';
import { useFit } from './useFit';
import { useSize } from './useSize';
import { useZoom } from './useZoom';
import chrome from '../chrome/chrome.module.css';
import styles from './canvas.module.css';

const ZOOM_STEP = 1.3;
const PAN_KEYS: Record<string, Point> = {
  ArrowLeft: [60, 0],
  ArrowRight: [-60, 0],
  ArrowUp: [0, 60],
  ArrowDown: [0, -60],
};
const ZOOM_KEYS: Record<string, number> = { '+': ZOOM_STEP, '=': ZOOM_STEP, '-': 1 / ZOOM_STEP };

interface Props {
  layout: Layout;
  /** Names what is drawn. When it changes, the picture is fitted afresh. */
  scene: string;
  /** Whether this is a step of a command, during which the picture holds still if it can. */
  steady: boolean;
  label: string;
  /** Controls for the bar under the picture. */
  children?: ReactNode;
}

export function Canvas({ layout, scene, steady, label, children }: Props): ReactNode {
  const text = useText(canvasText);
  const stageRef = useRef<HTMLDivElement>(null);
  const svgRef = useRef<SVGSVGElement>(null);
  const stage = useSize(stageRef);
  const fitted = useFit(layout, stage, scene, steady);
  const [{ transform, direct }, { zoomBy, panBy, reset }] = useZoom(svgRef);
  const [pointed, setPointed] = useState<Pointed | null>(null);
  const point = useCallback(
    (next: Pointed | null) => setPointed((old) => (old?.element === next?.element ? old : next)),
    [],
  );

  const moved = transform.k !== 1 || transform.x !== 0 || transform.y !== 0;
  const camera = fitted && {
    x: transform.applyX(fitted.camera.x),
    y: transform.applyY(fitted.camera.y),
    scale: transform.k * fitted.camera.scale,
  };
  const focus = fitted && focusOf(fitted.drawing);
  const tip =
    pointed?.element.isConnected && fitted?.drawing.items.find((item) => item.id === pointed.id)?.tip;
  const overflows =
    stage &&
    fitted &&
    (fitted.drawing.width * fitted.camera.scale > stage.width ||
      fitted.drawing.height * fitted.camera.scale > stage.height);

  // The fit keeps the marked item in view, but knows nothing of the user's own zoom.
  const follow = useEffectEvent(() => {
    if (!moved || !camera || !focus || !stage) return;
    const next = reveal(camera, focus, stage);
    panBy(next.x - camera.x, next.y - camera.y);
  });
  useEffect(() => follow(), [focus?.id]);
  useEffect(() => reset(), [reset, scene]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    // Plain arrow keys belong to the player.
    const pan = event.shiftKey ? PAN_KEYS[event.key] : undefined;
    const factor = ZOOM_KEYS[event.key];
    if (pan) panBy(...pan);
    else if (factor) zoomBy(factor);
    else if (event.key === '0') reset();
    else if (event.key === 'Escape' && tip) setPointed(null);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    <>
      <div ref={stageRef} className={styles.stage}>
        <svg
          ref={svgRef}
          role="group"
          aria-label={label}
          aria-description={text.keys}
          tabIndex={0}
          data-diagram
          data-scale={camera?.scale.toFixed(2)}
          onKeyDown={onKeyDown}
        >
          {fitted && camera && (
            <Lens {...camera} direct={direct && moved}>
              <Shapes drawing={fitted.drawing} onPoint={point} />
            </Lens>
          )}
        </svg>
        {overflows && !moved && (
          <span className={styles.more}>
            <Move size="1em" aria-hidden /> {text.more}
          </span>
        )}
        {tip && camera && <TipCard tip={tip} anchor={pointed.element} scale={camera.scale} />}
      </div>
      <div className={chrome.bar}>
        {children}
        <span className={chrome.zoom}>
          <button
            type="button"
            title={text.zoomOut}
            aria-label={text.zoomOut}
            onClick={() => zoomBy(1 / ZOOM_STEP)}
          >
            <Minus size="1.1em" />
          </button>
          <button
            type="button"
            title={text.zoomIn}
            aria-label={text.zoomIn}
            onClick={() => zoomBy(ZOOM_STEP)}
          >
            <Plus size="1.1em" />
          </button>
          <button type="button" title={text.reset} aria-label={text.reset} disabled={!moved} onClick={reset}>
            <Maximize size="1.1em" />
          </button>
        </span>
      </div>
    </>
  );
}
