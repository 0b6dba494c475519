/** A lab's picture. Which scene it is goes by what the lab observes, and never by the version's name. */
import type { LabFrame } from '../../../../world/labs/api';
import type { Drawing, Room } from '../../../kit/drawing/shapes';
import type { Language } from '../../../kit/text/language';
import { drawCache } from './cache';
import { drawCopies } from './copies';
import { drawJobs } from './jobs';
import { drawLimiter } from './limiter';
import { drawLocksScene } from './locks';
import { drawPlain } from './plain';
import { type Headline, Sheet } from './sheet';
import { drawShelf } from './shelf';
import { outcome } from './verdict';

function draw(sheet: Sheet, frame: LabFrame): Headline {
  const { picture } = frame;
  const { subject } = picture;
  switch (subject.kind) {
    case 'cache':
      return drawCache(sheet, { ...frame, picture: { ...picture, subject } });
    case 'copies':
      return drawCopies(sheet, { ...frame, picture: { ...picture, subject } });
    case 'locks':
      return drawLocksScene(sheet, { ...frame, picture: { ...picture, subject } });
    case 'limiter':
      return drawLimiter(sheet, { ...frame, picture: { ...picture, subject } });
    case 'shelf':
      return drawShelf(sheet, { ...frame, picture: { ...picture, subject } });
    case 'jobs':
      return drawJobs(sheet, { ...frame, picture: { ...picture, subject } });
    case 'plain':
      return drawPlain(sheet, frame);
  }
}

export function layoutScene(frame: LabFrame, room: Room, language: Language): Drawing {
  const sheet = new Sheet(room, language);
  const headline = draw(sheet, frame);
  return sheet.finish(frame.running ? headline : outcome(sheet, frame));
}
