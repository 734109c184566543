import { useId, type ComponentProps, type ReactNode } from 'react';

interface Labelled {
  label: string;
  /** Keeps the label for screen readers only. */
  hideLabel?: boolean;
  hint?: ReactNode;
}

type Control<Tag extends 'input' | 'textarea' | 'select', Value = string> = Labelled &
  Omit<ComponentProps<Tag>, 'onChange'> & { onChange?: (value: Value) => void };

interface Wiring {
  id: string;
  className: string;
  'aria-describedby'?: string;
}

function Field(props: Labelled & { className?: string; children: (wiring: Wiring) => ReactNode }): ReactNode {
  const { label, hideLabel, hint, className = '', children } = props;
  const id = useId();
  return (
    <div className={`field ${className}`}>
      <label htmlFor={id} className={hideLabel ? 'visually-hidden' : undefined}>
        {label}
      </label>
      {children({ id, className: 'input', 'aria-describedby': hint ? `${id}-hint` : undefined })}
      {hint && (
        <div id={`${id}-hint`} className="muted small">
          {hint}
        </div>
      )}
    </div>
  );
}

export function TextField({
  label,
  hideLabel,
  hint,
  className,
  onChange,
  ...rest
}: Control<'input'>): ReactNode {
  return (
    <Field {...{ label, hideLabel, hint, className }}>
      {(wiring) => (
        <input {...wiring} autoComplete="off" onChange={({ target }) => onChange?.(target.value)} {...rest} />
      )}
    </Field>
  );
}

export function TextArea({
  label,
  hideLabel,
  hint,
  className,
  onChange,
  ...rest
}: Control<'textarea'>): ReactNode {
  return (
    <Field {...{ label, hideLabel, hint, className }}>
      {(wiring) => (
        <textarea {...wiring} rows={3} onChange={({ target }) => onChange?.(target.value)} {...rest} />
      )}
    </Field>
  );
}

/** Its children are `<option>` elements. */
export function Select({
  label,
  hideLabel,
  hint,
  className,
  onChange,
  ...rest
}: Control<'select'>): ReactNode {
  return (
    <Field {...{ label, hideLabel, hint, className }}>
      {(wiring) => <select {...wiring} onChange={({ target }) => onChange?.(target.value)} {...rest} />}
    </Field>
  );
}

/** With `type="radio"` and a `name`, it is one of a set. */
export function Checkbox({
  label,
  hideLabel,
  hint,
  onChange,
  ...rest
}: Control<'input', boolean>): ReactNode {
  return (
    <label className="checkbox">
      <input type="checkbox" onChange={({ target }) => onChange?.(target.checked)} {...rest} />
      <span className={hideLabel ? 'visually-hidden' : 'grow'}>
        {label}
        {hint && <div className="muted small">{hint}</div>}
      </span>
    </label>
  );
}
