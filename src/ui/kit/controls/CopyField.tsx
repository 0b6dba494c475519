import { Check, Copy } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { Button } from './Button';
import { catalogue, useText } from '../text/language';
import './copy-field.css';

const TEXT = catalogue({ copied: 'Copied' }, { copied: '已复制' });

interface Props {
  label: string;
  action: string;
  value: string;
  primary?: boolean;
}

export function CopyField({ label, action, value, primary }: Props): ReactNode {
  const text = useText(TEXT);
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<string | null>(null);
  const done = copied === value;
  function copy({ currentTarget }: { currentTarget: HTMLElement }): void {
    input.current?.select();
    // `navigator.clipboard` does not exist over a classroom's plain HTTP. If this fails, the text stays selected.
    if (!document.execCommand('copy')) return;
    setCopied(value);
    currentTarget.focus();
  }
  return (
    <div className="share-row">
      <input
        ref={input}
        className="field share-code"
        readOnly
        aria-label={label}
        value={value}
        onFocus={({ target }) => target.select()}
      />
      <Button
        look={primary ? 'primary' : undefined}
        icon={done ? Check : Copy}
        label={done ? text.copied : action}
        aria-live="polite"
        data-autofocus={primary}
        onClick={copy}
      />
    </div>
  );
}
