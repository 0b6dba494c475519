import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import './controls.css';

export interface ButtonProps extends Omit<ComponentProps<'button'>, 'children'> {
  label: string;
  icon?: LucideIcon;
  /** The label is then only read out, and shown on hover. */
  iconOnly?: boolean;
  look?: 'primary' | 'quiet';
}

/** A disabled one stays focusable, so that stepping to the last step does not drop the keyboard's place. */
export function Button({
  label,
  icon: Icon,
  iconOnly,
  look,
  disabled,
  onClick,
  ...rest
}: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      className="button"
      aria-label={label}
      aria-disabled={disabled}
      title={iconOnly ? label : undefined}
      data-look={look}
      data-icon-only={iconOnly}
      onClick={disabled ? undefined : onClick}
      {...rest}
    >
      {Icon && <Icon aria-hidden />}
      {!iconOnly && <span className="button-label">{label}</span>}
    </button>
  );
}
