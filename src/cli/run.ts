import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { setImmediate } from 'node:timers/promises';
import { buildOf } from '../engine/machine/profile';
import type { RunHeader } from '../world/api';
import { Shelf } from '../world/files/shelf';
import type { Lesson } from '../world/lessons/api';
import { openLesson } from '../world/lessons/open';
import { Pacer } from '../world/common/pacer';
import { prepare } from '../world/run/prepare';
import { type Played, ScriptPlayer } from '../world/run/script';
import { MODEL } from '../world/run/story';
import { Timeline } from '../world/run/timeline';
import { DEFAULT_PORT } from '../world/machines/world';
import { EXIT, Failure } from './failure';
import { openFiles, reading } from './files';
import { asksForLog, followLog } from './log';
import type { NodeOptions } from './options';

/** Fixed, so that a script prints the same every time. */
const SEED = 1;
const START_DATE = Date.UTC(2024, 0, 1);

function readScript(file: string, name: string): Promise<string> {
  return reading(name, async () =>
    new TextDecoder('utf-8', { fatal: true }).decode(
      await (file === '-' ? buffer(process.stdin) : readFile(file)),
    ),
  );
}

/** The transcript goes to standard output, and Redscope's own remarks to standard error. */
class Printer {
  failed = false;
  empty = true;
  private pending = '';
  private logged = '';

  constructor(private readonly name: string) {}

  print({ entry, source }: Played): void {
    if (entry.client === null) return;
    this.empty = false;
    // A reply that comes after its line has no prompt to say whose it is.
    this.pending += entry.prompt ? `${entry.prompt}${entry.input}\n` : `[client ${entry.client}]\n`;
    for (const output of entry.output) {
      if (output.kind === 'clear') continue;
      // An error on a line that never reached the server is redis-cli's own: the line is malformed.
      this.failed ||=
        output.kind === 'refused' || (output.kind === 'error' && entry.line === null && entry.prompt !== '');
      if (typeof output.text === 'string') this.pending += `${output.text}\n`;
      else if (output.kind === 'help') this.pending += `${output.text.en}\n`;
      else {
        this.flush();
        process.stderr.write(`${this.name}:${source}: ${output.text.en}\n`);
      }
    }
    this.flushLog();
  }

  /** It waits for the console line that caused it to be printed. */
  log(line: string): void {
    this.logged += line;
  }

  flushLog(): void {
    if (this.logged === '') return;
    this.flush();
    process.stderr.write(this.logged);
    this.logged = '';
  }

  flush(): void {
    process.stdout.write(this.pending);
    this.pending = '';
  }
}

/** Markdown without front matter is still a lesson if it has a lesson's blocks. Other notes run as a script. */
function isLesson(file: string, text: string): boolean {
  if (text.trim() === '') return /\.md$/i.test(file);
  return /^---[ \t]*[\r\n]/.test(text.trimStart()) || /^```(setup|run|predict|challenge)\b/im.test(text);
}

function describeLesson({ head, pages }: Lesson): string {
  const lines = pages.flatMap((page, index) => [
    `${index + 1}. ${page.title}`,
    ...page.blocks.flatMap((block) => {
      if (block.kind === 'predict') return `   prediction: ${block.answer}`;
      if (block.kind === 'challenge') return '   challenge: met by its solution';
      return block.kind === 'plot'
        ? `   plot: ${block.chart.series.map(({ label }) => label.en).join(', ')}`
        : [];
    }),
  ]);
  return `\n${head.title}\n${lines.join('\n')}\nThe lesson has no problems.\n`;
}

async function checkLesson(text: string, name: string, pacer: Pacer, printer: Printer): Promise<number> {
  const opened = await openLesson(text, pacer, ({ entry, ...played }) => {
    // Whatever was refused comes again below, as a problem.
    const output = entry.output.filter(({ kind }) => kind !== 'refused');
    printer.print({ ...played, entry: { ...entry, output } });
  });
  printer.flush();
  if (opened.ok) process.stdout.write(describeLesson(opened.lesson));
  else
    for (const { line, message } of opened.problems) process.stderr.write(`${name}:${line}: ${message.en}\n`);
  return opened.ok ? EXIT.ok : EXIT.failed;
}

/** Runs a script or checks a lesson, and returns the exit status. */
export async function runScript(
  file: string,
  { seed, port, settings, load, version, topology }: NodeOptions,
): Promise<number> {
  const name = file === '-' ? 'stdin' : file;
  const printer = new Printer(name);
  const pacer = new Pacer({
    now: () => performance.now(),
    async pause() {
      printer.flush();
      await (process.stdout.writableNeedDrain ? once(process.stdout, 'drain') : setImmediate());
    },
  });
  const text = await readScript(file, name);
  if (isLesson(file, text)) {
    if (
      (seed ?? version ?? topology) !== undefined ||
      port !== DEFAULT_PORT ||
      settings.length + load.length > 0
    )
      throw new Failure(
        'a lesson takes no options: put seed:, redis: and topology: in its front matter, and CONFIG SET in a setup block',
      );
    return checkLesson(text, name, pacer, printer);
  }

  const opened = load.length > 0 ? await openFiles(load, settings, version, topology) : null;
  const header: RunHeader = {
    format: 1,
    model: MODEL,
    seed: seed ?? SEED,
    startDate: START_DATE,
    profile: buildOf(opened?.report.version ?? version ?? '7.0'),
    topology: topology ?? 'single',
  };
  await prepare(header);
  const replyLimit = { lines: Infinity, characters: Infinity };
  const shelf = new Shelf();
  const timeline = new Timeline(header, pacer, { replyLimit, drawn: false, port, settings, shelf });

  if (asksForLog(settings)) followLog(timeline.runner.world, (line) => printer.log(line));
  printer.flushLog();

  const player = new ScriptPlayer(pacer);
  if (opened) {
    const { hash, files, line, report } = opened;
    shelf.put(hash, files);
    for (const note of report.notes) console.error(`redscope: ${note.en}`);
    await player.play(timeline, line, () => {});
  }
  await player.play(timeline, text, (played) => printer.print(played));
  await player.finish(timeline, (played) => printer.print(played));
  printer.flush();
  printer.flushLog();
  if (printer.empty) process.stderr.write(`${name}: There are no commands in it.\n`);
  return printer.failed ? EXIT.failed : EXIT.ok;
}
