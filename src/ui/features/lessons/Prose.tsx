/** A lesson's text. Every string in it is rendered as text. */
import { createContext, Fragment, type ReactNode, use } from 'react';
import type { Inline, Language, Prose as Nodes, ProseNode } from '../../../world/lessons/api';
import { findMentions } from '../../narration/glossary/mentions';
import { Term } from '../../narration/glossary/Term';
import { start } from './opening';
import './prose.css';

/** The language in which terms are looked for. With none, the text holds nothing that takes the focus. */
export const Explaining = createContext<Language | null>(null);

interface Reading {
  language: Language | null;
  /** A term explains itself once in a passage. */
  seen: Set<string>;
}

function words(text: string, { language, seen }: Reading): ReactNode {
  if (!language) return text;
  return findMentions(text, language).map(({ text: piece, term }) => {
    if (!term || seen.has(term)) return piece;
    seen.add(term);
    return (
      <Term key={term} id={term}>
        {piece}
      </Term>
    );
  });
}

function inline(node: Inline, reading: Reading): ReactNode {
  const unexplained = { ...reading, language: null };
  switch (node.kind) {
    case 'text':
      return words(node.text, reading);
    case 'code':
      return <code>{node.text}</code>;
    case 'figure':
      return <span className="figure">{node.text}</span>;
    case 'strong':
      return <strong>{inlines(node.children, reading)}</strong>;
    case 'emphasis':
      return <em>{inlines(node.children, reading)}</em>;
    case 'link':
      return (
        <a href={node.url} title={node.url} target="_blank" rel="noreferrer">
          {inlines(node.children, unexplained)}
        </a>
      );
    case 'lesson':
      return (
        <button
          type="button"
          className="text-link"
          onClick={() => start({ id: node.id }, { page: node.page })}
        >
          {inlines(node.children, unexplained)}
        </button>
      );
    case 'break':
      return <br />;
  }
}

function inlines(nodes: Inline[], reading: Reading): ReactNode {
  return nodes.map((node, index) => <Fragment key={index}>{inline(node, reading)}</Fragment>);
}

function table([head = [], ...rows]: Inline[][][], reading: Reading): ReactNode {
  const row = (cells: Inline[][], Cell: 'th' | 'td'): ReactNode =>
    cells.map((cell, index) => <Cell key={index}>{inlines(cell, reading)}</Cell>);
  return (
    <table>
      <thead>
        <tr>{row(head, 'th')}</tr>
      </thead>
      <tbody>
        {rows.map((cells, index) => (
          <tr key={index}>{row(cells, 'td')}</tr>
        ))}
      </tbody>
    </table>
  );
}

function block(node: ProseNode, reading: Reading): ReactNode {
  switch (node.kind) {
    case 'paragraph':
      return <p>{inlines(node.children, reading)}</p>;
    case 'heading':
      return <h4>{inlines(node.children, reading)}</h4>;
    case 'list': {
      const items = node.items.map((item, index) => <li key={index}>{blocks(item, reading)}</li>);
      return node.start === null ? <ul>{items}</ul> : <ol start={node.start}>{items}</ol>;
    }
    case 'quote':
      return <blockquote>{blocks(node.children, reading)}</blockquote>;
    case 'listing':
      return <pre>{node.text}</pre>;
    case 'table':
      return table(node.rows, reading);
    case 'rule':
      return <hr />;
  }
}

function blocks(nodes: Nodes, reading: Reading): ReactNode {
  return nodes.map((node, index) => <Fragment key={index}>{block(node, reading)}</Fragment>);
}

export function Prose({ prose }: { prose: Nodes }): ReactNode {
  const language = use(Explaining);
  return prose.length > 0 && <div className="prose">{blocks(prose, { language, seen: new Set() })}</div>;
}

/** For the inside of a button. */
export function Label({ label }: { label: Inline[] }): ReactNode {
  return <span className="prose">{inlines(label, { language: null, seen: new Set() })}</span>;
}

/** Front matter, in which only `backticks` mean anything. */
export function Plain({ text }: { text: string }): ReactNode {
  const pieces = text
    .split(/`([^`]+)`/)
    .map((piece, index): Inline => ({ kind: index % 2 ? 'code' : 'text', text: piece }));
  return <Label label={pieces} />;
}
