import type { ReactElement } from 'react';
import type { Step } from '../../../world/api';
import { catalogue, useLanguage, useText } from '../../kit/text/language';
import { placeInCode } from './caption';
import { releaseWords } from './releases-code';
import { variables } from './variables';
import './step-details.css';

const TEXT = catalogue(
  { algorithm: 'Algorithm', variables: 'Variables' },
  { algorithm: '算法', variables: '变量' },
);

/** The pseudo-code that a step belongs to, with its lines highlighted, and its variables. */
export function StepDetails({ step }: { step: Step }): ReactElement {
  const text = useText(TEXT);
  const language = useLanguage((state) => state.language);
  releaseWords.use(false);
  const { algorithm, lines } = placeInCode(step);

  return (
    <div className="step-details">
      <h3>
        {text.algorithm}
        <code>
          {algorithm.name} · {algorithm.file}
        </code>
      </h3>
      <ol className="step-code">
        {Object.entries(algorithm.lines).map(([name, [en, zh]]) => (
          <li key={name} aria-current={lines.includes(name) ? 'step' : undefined}>
            {catalogue(en, zh)[language]}
          </li>
        ))}
      </ol>
      <h3>{text.variables}</h3>
      <dl className="step-variables">
        {variables(step).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
