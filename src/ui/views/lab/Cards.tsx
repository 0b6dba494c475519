import { GraduationCap } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { LabCard } from '../../../world/labs/api';
import { Button } from '../../kit/controls/Button';
import { Dialog } from '../../kit/controls/Dialog';
import { useText } from '../../kit/text/language';
import { look } from '../../state/connection';
import { openLab, openLesson } from './actions';
import { labText, useSay } from './text';
import styles from './cards.module.css';

export function Cards({ onChoose }: { onChoose?: () => void }): ReactNode {
  const text = useText(labText);
  const say = useSay();
  const [cards, setCards] = useState<LabCard[] | null>(null);
  useEffect(() => void look((world) => world.labs()).then(setCards), []);
  const choose = (open: () => unknown): void => {
    onChoose?.();
    open();
  };
  return (
    <div className={styles.page}>
      <p className="soft">{text.invitation}</p>
      <ul className={styles.cards}>
        {cards?.map((card) => (
          <li key={card.id}>
            <button
              type="button"
              className={styles.card}
              data-lab={card.id}
              onClick={() => choose(() => openLab(card))}
            >
              <strong>{say(card.title)}</strong>
              <span>{say(card.problem)}</span>
              <span className={styles.fixes}>
                {card.versions.slice(1).map(({ id, label }) => (
                  <span key={id}>{say(label)}</span>
                ))}
              </span>
            </button>
            {card.hasLesson && (
              <Button
                look="quiet"
                icon={GraduationCap}
                label={text.lesson}
                aria-label={text.lessonOf(say(card.title))}
                onClick={() => choose(() => openLesson(card))}
              />
            )}
          </li>
        ))}
      </ul>
    </div>
  );
}

export function CardsDialog({ onClose }: { onClose: () => void }): ReactNode {
  return (
    <Dialog title={useText(labText).labs} className={styles.dialog!} onClose={onClose}>
      <Cards onChoose={onClose} />
    </Dialog>
  );
}
