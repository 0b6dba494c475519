/** Turns Markdown into the few kinds of node that the UI draws. Nothing else gets through. */
import { UNITS } from '../../../lessons/units';
import type { Inline, Prose, ProseNode } from '../api';
import type { Excerpt } from './fields';
import { type Node, parseInline, parseMarkdown } from './markdown';
import { TEXT } from '../mistakes/messages';
import type { Problems } from '../mistakes/problems';

const LESSON_IDS = UNITS.flatMap((unit) => unit.lessons);

/** Chinese has no spaces between words, so a line that is broken after it must not gain one. */
const UNSPACED = /[\p{Script=Han}\u3000-\u303f\uff00-\uffef]$/u;

const visible = (text: string): string => text.replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, '');

async function inOrder<T>(nodes: Node[], convert: (node: Node, index: number) => Promise<T>): Promise<T[]> {
  const converted: T[] = [];
  for (const [index, node] of nodes.entries()) converted.push(await convert(node, index));
  return converted;
}

export class ProseWriter {
  constructor(
    private readonly problems: Problems,
    private readonly figure: (query: string) => Promise<string>,
  ) {}

  text(excerpt: Excerpt | undefined): Promise<Prose> {
    return this.blocks(excerpt ? parseMarkdown(excerpt) : []);
  }

  label(excerpt: Excerpt): Promise<Inline[]> {
    return this.inlines(parseInline(excerpt));
  }

  blocks(nodes: Node[]): Promise<Prose> {
    return inOrder(nodes, (node) => this.block(node));
  }

  private async block({ type, token, children }: Node): Promise<ProseNode> {
    switch (type) {
      case 'paragraph':
      case 'heading':
        return { kind: type, children: await this.inlines(children) };
      case 'bullet_list':
      case 'ordered_list':
        return {
          kind: 'list',
          start: type === 'bullet_list' ? null : Number(token.attrGet('start') ?? 1),
          items: await inOrder(children, (item) => this.blocks(item.children)),
        };
      case 'blockquote':
        return { kind: 'quote', children: await this.blocks(children) };
      case 'table': {
        const rows = children.flatMap((section) => section.children);
        const cells = (row: Node): Promise<Inline[][]> =>
          inOrder(row.children, (cell) => this.inlines(cell.children));
        return { kind: 'table', rows: await inOrder(rows, cells) };
      }
      case 'hr':
        return { kind: 'rule' };
      default:
        return { kind: 'listing', text: visible(token.content).trimEnd() };
    }
  }

  private async inlines(nodes: Node[]): Promise<Inline[]> {
    const inlines = await inOrder(nodes, (node, index) => this.inline(node, nodes[index - 1]));
    return inlines.filter((inline) => inline.kind !== 'text' || inline.text !== '');
  }

  private async inline(node: Node, previous: Node | undefined): Promise<Inline> {
    const { type, token, line, children } = node;
    const text = visible(token.content);
    if (type === 'image') this.problems.add(line, TEXT.image);
    if (type === 'open_figure') this.problems.add(line, TEXT.openFigure);
    switch (type) {
      case 'code_inline':
        return { kind: 'code', text };
      case 'strong':
      case 'em':
        return { kind: type === 'em' ? 'emphasis' : type, children: await this.inlines(children) };
      case 'link':
        return this.link(node);
      case 'figure': {
        const value = await this.problems.attempt(line, () => this.figure(token.content));
        return { kind: 'figure', text: visible(value ?? '?'), query: text };
      }
      case 'hardbreak':
        return { kind: 'break' };
      case 'softbreak':
        return { kind: 'text', text: UNSPACED.test(previous?.token.content ?? '') ? '' : ' ' };
      default:
        return { kind: 'text', text };
    }
  }

  private async link({ token, line, children: nodes }: Node): Promise<Inline> {
    const url = String(token.attrGet('href'));
    const children = await this.inlines(nodes);
    if (/^https?:\/\/[^/]/i.test(url)) return { kind: 'link', url, children };
    const [, id, page = '1'] = /^lesson:([\w-]+)(?:\/([1-9]\d?))?$/.exec(url.toLowerCase()) ?? [];
    if (id && LESSON_IDS.includes(id)) return { kind: 'lesson', id, page: Number(page) - 1, children };
    this.problems.add(line, id ? TEXT.noSuchLesson(id, LESSON_IDS) : TEXT.link(url));
    return { kind: 'emphasis', children };
  }
}
