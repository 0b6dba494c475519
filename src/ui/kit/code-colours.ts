import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { tags } from '@lezer/highlight';

/** For the editors of Lua and of JavaScript. */
export const codeColours = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.keyword, color: 'var(--structure-ink)', fontWeight: '650' },
    { tag: [tags.string, tags.special(tags.string)], color: 'var(--new-ink)' },
    { tag: tags.number, color: 'var(--visited-ink)' },
    { tag: tags.comment, color: 'var(--ink-soft)', fontStyle: 'italic' },
  ]),
);
