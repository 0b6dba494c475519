import { type ReactNode, useRef } from 'react';
import { Button, type ButtonProps } from '../../../kit/controls/Button';

interface Props extends ButtonProps {
  accept: string;
  onFile: (file: File) => void;
}

export function FileButton({ accept, onFile, ...button }: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...button} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        accept={accept}
        hidden
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) onFile(file);
          // Or choosing the same file again would not count as a change.
          target.value = '';
        }}
      />
    </>
  );
}
