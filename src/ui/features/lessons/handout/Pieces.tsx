/** The parts of a lesson, as they are printed. */
import type { ReactNode } from 'react';
import type { Action } from '../../../../world/lessons/api';
import { useText } from '../../../kit/text/language';
import { Plot } from '../panel/Plot';
import { Prose } from '../Prose';
import { lessonText } from '../text';
import { type Piece, type Shot, withoutRepeats } from './plan';
import type { Print, Taken } from './take';

const MARGIN = 8;
/** Pixels of the sheet to a unit of the diagram, at most. */
const SCALE = 0.95;
const REPLY_LINES = 8;

const holding =
  (shapes: Element | null) =>
  (svg: SVGSVGElement | null): void =>
    svg?.replaceChildren(shapes?.cloneNode(true) ?? '');

export function Picture({ print }: { print: Print | undefined }): ReactNode {
  if (!print) return null;
  const { box, shapes, legend, caption } = print;
  const [width, height] = [box.width + 2 * MARGIN, box.height + 2 * MARGIN];
  return (
    <figure className="handout-picture">
      <svg
        ref={holding(shapes)}
        viewBox={`${box.x - MARGIN} ${box.y - MARGIN} ${width} ${height}`}
        width={width * SCALE}
      />
      {legend.length > 0 && (
        <ul>
          {legend.map(({ badge, label }) => (
            <li key={label}>
              {badge && <svg ref={holding(badge)} viewBox="-10 -10 20 20" aria-hidden />}
              {label}
            </li>
          ))}
        </ul>
      )}
      {caption && <figcaption>{caption}</figcaption>}
    </figure>
  );
}

function shortened(reply: string): string {
  const lines = reply.split('\n');
  return lines.length > REPLY_LINES ? [...lines.slice(0, REPLY_LINES - 1), '…'].join('\n') : reply;
}

/** A script that has run, with what Redis replied to each of its lines. */
export function Transcript({ action, taken }: { action: Action; taken: Taken }): ReactNode {
  const entries = [...taken.entries].filter(
    ([line]) => line > action.before.line && line <= action.after.line,
  );
  const replies = entries.map(([, { input, output }]) => ({
    input,
    reply: output
      .flatMap((item) => (item.kind === 'reply' || item.kind === 'error' ? item.text : []))
      .join('\n'),
  }));
  return (
    action.script !== '' && (
      <dl className="handout-script">
        {action.script.split('\n').map((line, index) => {
          const at = replies.findIndex(({ input }) => input === line.trim());
          const reply = at < 0 ? '' : replies.splice(0, at + 1).at(-1)!.reply;
          return (
            <div key={index}>
              <dt>{line}</dt>
              <dd>{shortened(reply)}</dd>
            </div>
          );
        })}
      </dl>
    )
  );
}

interface Props {
  pieces: Piece[];
  taken: Taken;
  /** The picture that goes with their question. */
  beside: Shot | undefined;
  /** For a sheet whose question is about a reply. */
  withoutReplies?: boolean;
}

export function Pieces({ pieces, taken, beside, withoutReplies }: Props): ReactNode {
  const text = useText(lessonText);
  return withoutRepeats(pieces, (shot) => taken.prints.get(shot)?.look, beside).map((piece, key) => {
    if (piece.kind === 'title') return <h2 key={key}>{piece.title}</h2>;
    if (piece.kind === 'picture') return <Picture key={key} print={taken.prints.get(piece.shot)} />;
    if (piece.kind === 'setup') {
      return (
        <pre key={key} className="handout-script" data-setup>
          <b>{text.setup}</b>
          {piece.script}
        </pre>
      );
    }
    const { block } = piece;
    switch (block.kind) {
      case 'prose':
        return <Prose key={key} prose={block.prose} />;
      case 'remember':
        return (
          <aside key={key} className="handout-remember">
            <h3>{text.remember}</h3>
            <Prose prose={block.prose} />
          </aside>
        );
      case 'plot':
        return <Plot key={key} chart={block.chart} caption={block.caption} />;
      case 'run':
        return (
          <Transcript
            key={key}
            action={block}
            taken={withoutReplies ? { ...taken, entries: new Map() } : taken}
          />
        );
      case 'show':
        return null;
    }
  });
}
