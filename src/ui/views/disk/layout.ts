import type { DiskFrame, Step } from '../../../world/api';
import type { Drawing, Options } from '../../kit/drawing/shapes';
import { layoutCrash } from './crash';
import { layoutFork } from './fork';
import type { Pane } from './panes';
import { layoutRewrite } from './rewrite';
import { layoutSingleRewrite } from './single-rewrite';
import { layoutWrites } from './writes';

/** Null if the pane has nothing to draw yet. The inspector reads its file by itself. */
export function layoutOf(
  frame: DiskFrame,
  pane: Pane,
  step: Step | undefined,
): ((options: Options) => Drawing) | null {
  const { writes, fork, rewrite, crash } = frame;
  const { ending } = crash;
  switch (pane) {
    case 'writes':
      return (options) => layoutWrites(writes, step?.kind, options);
    case 'fork':
      return (
        fork &&
        ((options) => layoutFork(fork, step?.kind === 'fork.copy' ? step.vars.page : undefined, options))
      );
    case 'rewrite':
      if (rewrite?.single) return (options) => layoutSingleRewrite(rewrite, step?.kind, options);
      return rewrite && ((options) => layoutRewrite(rewrite, options));
    case 'crash':
      return ending && ((options) => layoutCrash(ending, crash, options));
    case 'files':
      return null;
  }
}
