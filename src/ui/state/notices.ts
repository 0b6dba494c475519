import { create } from 'zustand';
import type { Divergence, Localized } from '../../world/api';

/** Something that the user should know. `run` is the stored run that its button opens, and `act` what it does otherwise. */
export type Notice =
  | { kind: 'storage' }
  | { kind: 'unreadable'; problem: Localized | null }
  | { kind: 'refused'; source: 'link' | 'file'; problem: Localized }
  | { kind: 'cutShort'; done: number }
  | { kind: 'linkUnfinished' | 'release'; act: () => void }
  | { kind: 'unfinished'; run: string }
  | { kind: 'partial'; run: string; done: number; total: number }
  | ({ kind: 'diverged'; text: string } & Divergence)
  | { kind: 'rewound'; run: string; dropped: number }
  | { kind: 'rewoundTo'; run: string; at: number }
  | { kind: 'fileMissing'; line: number }
  | { kind: 'backup' }
  | { kind: 'terminated' | 'tooHeavy' }
  | { kind: 'crashed'; message: string }
  | { kind: 'unavailable'; message: string };

export const useNotices = create<{ notices: Notice[] }>(() => ({ notices: [] }));

/** Replaces any other of its kind. */
export function notify(notice: Notice): void {
  useNotices.setState(({ notices }) => ({
    notices: [...notices.filter(({ kind }) => kind !== notice.kind), notice],
  }));
}

export function dismiss(kind: Notice['kind']): void {
  useNotices.setState(({ notices }) => ({ notices: notices.filter((notice) => notice.kind !== kind) }));
}

/** All but those of storage and a new release are about one run. */
export function dismissRunNotices(): void {
  useNotices.setState(({ notices }) => ({
    notices: notices.filter(({ kind }) => ['storage', 'backup', 'release'].includes(kind)),
  }));
}
