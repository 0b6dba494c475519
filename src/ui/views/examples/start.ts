import type { KeyRef, Update } from '../../../world/api';
import type { Action, WorkerApi } from '../../../world/lessons/api';
import { ask } from '../../state/connection';
import { markBorrowed } from '../../state/current';
import { recordingOf, showWork, standAtFirstStep, standInTime } from '../../state/cursor';
import { fetchWork } from '../../state/fetch-work';
import { focusOn } from '../../state/focus';
import { withFrames } from '../../state/frames';
import { loadEmpty, thisSecond } from '../../state/load';
import { standAtShow } from '../../state/show';
import { useRun } from '../../state/store';
import { selectClient } from '../../state/transcript';
import { record, takeStage } from '../../state/update';
import { compared } from '../../state/versus';
import { isWhole } from '../../state/views';
import { work } from '../../state/work';
import { library } from './code';

const CLIENT = 1;

async function standAtStart(update: Update, { script, before, show }: Action): Promise<void> {
  const view = show.view!;
  const waits = /^:wait/m.test(script);
  // A child's steps outlast every command, and are an entry of their own.
  const child = view === 'disk' && waits && update.entries.findLast(({ client }) => client === null)?.trace;
  const story = child ? await fetchWork(child) : null;
  await withFrames(() => {
    record(update);
    if (update.trace) takeStage(recordingOf(update.trace));
    if (story && story.id !== update.trace?.id) showWork(story, 'past');
    focusOn({ view });
    if (show.key) focusOn({ db: show.db, key: { db: show.db, key: show.key.key as KeyRef['key'] } });
    if (isWhole(view)) standInTime(before);
    // A file is there to be read only once it has been written.
    else if ((update.trace || story) && show.picture !== 'files') standAtFirstStep();
  });
  await standAtShow(show);
}

/** In a run of its own, with the clock held, so that the cron finishes nothing before it has been seen. */
export function startExample(id: string): void {
  void work('command', async () => {
    const examples = await library.load();
    const example = examples?.findExample(id);
    if (!examples || !example) return;
    const present = useRun.getState().status?.version;
    const version = example.needs ?? (present && !example.notOn?.includes(present) ? present : '7.0');
    const text = examples.lessonOf(example, [version, compared()], new Date(thisSecond()).toISOString());
    const opened = await ask((world) => (world as unknown as WorkerApi).lessons.open(text, version));
    if (!opened.ok) throw new Error(opened.problems[0]?.message.en);
    const { run, pages } = opened.lesson;
    const { setup, blocks } = pages[0]!;
    const shown = blocks.find((block) => block.kind === 'run')!;
    const { seed, topology, startDate } = run.header;
    const place = { example: id, hold: 'example', view: example.view, picture: example.picture } as const;
    await loadEmpty(seed, place, topology, version, startDate);
    selectClient(CLIENT);
    // Apart, so that a closing `:wait` puts the cron's work on stage, and not the last command before it.
    record(await ask((world) => world.submit(CLIENT, setup)));
    await standAtStart(await ask((world) => world.submit(CLIENT, shown.script)), shown);
    markBorrowed();
    document.getElementById('stage')?.focus();
  });
}
