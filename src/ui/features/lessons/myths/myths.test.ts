import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { readNotes, withNote, writeNotes } from '../kept/notes-record';
import { searchClaims } from './search';

it('reads the notes of version 1, and keeps what a change does not name', () => {
  const notes = readNotes(readFileSync(new URL('fixtures/version-1.json', import.meta.url), 'utf8'));
  expect(notes[0]).toEqual({ id: 'ziplist', guess: 'true', seen: true, hinted: true });
  const changed = readNotes(writeNotes(withNote(notes, { id: 'geo', seen: true })));
  expect(changed).toEqual([notes[0], notes[2], { id: 'geo', guess: 'never', seen: true }]);
});

it.each(['', '{', '[]', '{"redscopeClaims":2,"claims":[]}', '{"redscopeClaims":1,"claims":[{"id":1}]}'])(
  'does not take %j for notes',
  (text) => expect(readNotes(text)).toBeNull(),
);

it.each([
  ['ziplist', 'ziplist'],
  ['压缩列表', 'ziplist'],
  ['跳跃表', 'skiplist'],
  ['客观下线', 'odown'],
  ['ＵＮＬＩＮＫ', 'unlink'],
  ['psubscribe', 'subscribe'],
  ['cluster keyslot', 'slot-mask'],
  ['set-max-intset-entries', 'intset'],
  ['repl-backlog-size', 'backlog'],
  ['slave-priority', 'promotion'],
])('finds by %s the claim %s', (query, id) => {
  const found = searchClaims(query);
  expect(found.map((claim) => claim.id)).toContain(id);
  expect(found.length).toBeLessThan(8);
});
