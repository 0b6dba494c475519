import type { StepEvent } from '../steps';
import { INTSET_HEADER_BYTES, type Intset } from '../structures/intset';
import type { ByteField, IntsetFrame, Mark } from './frames';
import { type Lens, between, block, dataField, indexes, pageOf, unusedField } from './lens';

const WINDOW_MEMBERS = 16;

function spotlight(event: StepEvent | undefined): { position: number; mark?: Mark; hole?: true } | undefined {
  switch (event?.kind) {
    case 'intset.probe':
      return { position: event.vars.middle, mark: 'current' };
    case 'intset.found':
    case 'walk.integer':
      return { position: event.vars.position, mark: 'current' };
    case 'intset.absent':
    case 'intset.close':
      return { position: event.vars.position };
    case 'intset.widen':
    case 'intset.open':
      return { position: event.vars.position, mark: 'new', hole: true };
    case 'intset.write':
      return { position: event.vars.position, mark: 'new' };
    case 'intset.remove':
      return { position: event.vars.position, mark: 'removed' };
    case 'convert.move':
      return { position: event.vars.position - 1, mark: 'current' };
    default:
      return undefined;
  }
}

export function intsetFrame(intset: Intset, { heap, event, offset }: Lens): IntsetFrame {
  const { data, width, count } = intset;
  const spot = spotlight(event);
  const page = pageOf(count + (spot?.hole ? 1 : 0), WINDOW_MEMBERS, spot?.position, offset);
  const members = indexes(page).map((index): ByteField => {
    const at = INTSET_HEADER_BYTES + index * width;
    const here = index === spot?.position ? spot : undefined;
    if (here?.hole) return { ...unusedField('hole', at, width), mark: here.mark };
    const text = String(intset.get(index));
    return {
      ...dataField('integer', at, data.subarray(at, at + width), text),
      id: text,
      index,
      mark:
        here?.mark ?? (event?.kind === 'walk.integer' && index < event.vars.position ? 'visited' : undefined),
    };
  });
  return {
    part: 'intset',
    block: block(heap, intset.address, intset.size),
    width,
    count,
    fields: [
      {
        ...dataField('width', 0, data.subarray(0, 4), width),
        mark:
          event?.kind === 'intset.widen' ? 'new' : event?.kind === 'intset.tooWide' ? 'current' : undefined,
      },
      dataField('length', 4, data.subarray(4, 8), count),
      ...between(page, members),
    ],
    range: event?.kind === 'intset.probe' ? { low: event.vars.low, high: event.vars.high } : undefined,
    page,
  };
}
