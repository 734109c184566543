import { Check, Copy, LoaderCircle, type LucideIcon } from 'lucide-react';
import { useState, type ComponentProps, type ReactNode } from 'react';
import { toastFailure } from './toasts';

interface ButtonProps extends ComponentProps<'button'> {
  variant?: 'primary' | 'quiet' | 'danger';
  icon?: LucideIcon;
  small?: boolean;
  busy?: boolean;
}

export function Button({
  variant,
  icon: Icon,
  small,
  busy,
  disabled,
  className,
  children,
  ...rest
}: ButtonProps): ReactNode {
  const classes = ['button', variant, small && 'small', className].filter(Boolean).join(' ');
  return (
    <button type="button" className={classes} disabled={disabled || busy} {...rest}>
      {busy ? <LoaderCircle className="spin" /> : Icon && <Icon />}
      {children}
    </button>
  );
}

export function IconButton({
  label,
  className = '',
  ...rest
}: ButtonProps & { icon: LucideIcon; label: string }): ReactNode {
  return (
    <Button variant="quiet" className={`icon ${className}`} aria-label={label} title={label} {...rest} />
  );
}

export function CopyButton({ text, children = 'Copy', ...rest }: ButtonProps & { text: string }): ReactNode {
  const [copied, setCopied] = useState(false);
  const copy = (): void => void navigator.clipboard.writeText(text).then(() => setCopied(true), toastFailure);
  return (
    <Button icon={copied ? Check : Copy} onClick={copy} onBlur={() => setCopied(false)} {...rest}>
      {copied ? 'Copied' : children}
    </Button>
  );
}
