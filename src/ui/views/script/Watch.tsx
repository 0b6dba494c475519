import { type ReactNode, useEffect, useRef } from 'react';
import type { ScriptFrame, Step } from '../../../world/api';
import { useText } from '../../kit/text/language';
import { rowsOf } from './calls';
import styles from './script.module.css';
import { scriptText } from './text';

/** Beside the code: its variables, and what it has asked of Redis in these steps. */
export function Watch({ frame, steps }: { frame: ScriptFrame; steps: Step[] }): ReactNode {
  const text = useText(scriptText);
  const list = useRef<HTMLOListElement>(null);
  const rows = rowsOf(steps);
  const before = steps.findLast(
    ({ target }, index) => target === 'script' && index < steps.length - 1,
  )?.frame;
  const isNew = (name: string, value: string): boolean =>
    steps.at(-1)?.kind === 'script.line' &&
    before?.view === 'script' &&
    !before.variables.some((old) => old.name === name && old.value === value);

  useEffect(() => {
    list.current?.scrollTo({ top: list.current.scrollHeight });
  }, [steps.length]);

  return (
    <>
      <h3>{text.variables}</h3>
      <dl className={styles.variables} tabIndex={0} aria-label={text.variables}>
        {frame.variables.map(({ name, value, local }) => (
          <div key={`${local} ${name}`} data-variable={name} data-local={local} data-new={isNew(name, value)}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {steps.length > 0 && (
        <>
          <h3>{text.calls}</h3>
          <ol ref={list} className={styles.calls} tabIndex={0} aria-label={text.calls}>
            {rows.length === 0 && <li className="soft">{text.noCalls}</li>}
            {rows.map(({ kind, line, command, value, failed }, index) => (
              <li key={index} data-call={kind} data-failed={failed} data-pending={value === undefined}>
                <small>{line}</small>
                <span>
                  <b>{kind === 'call' ? command : text[kind]}</b>
                  {value !== undefined && <code> → {value}</code>}
                </span>
              </li>
            ))}
          </ol>
        </>
      )}
    </>
  );
}
