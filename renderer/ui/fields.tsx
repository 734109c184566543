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
  onChange: (event: { target: { value: string } }) => void;
}

/** Puts a label and a hint around a control, which gets the props that are left. */
function labelled<Props extends Labelled & { className?: string; onChange?: (value: string) => void }>(
  control: (props: Wiring & Omit<Props, keyof Labelled | 'className' | 'onChange'>) => ReactNode,
): (props: Props) => ReactNode {
  return function Field({ label, hideLabel, hint, className = '', onChange, ...rest }) {
    const id = useId();
    const wiring: Wiring = {
      id,
      className: 'input',
      'aria-describedby': hint ? `${id}-hint` : undefined,
      onChange: ({ target }) => onChange?.(target.value),
    };
    return (
      <div className={`field ${className}`}>
        <label htmlFor={id} className={hideLabel ? 'visually-hidden' : undefined}>
          {label}
        </label>
        {control({ ...wiring, ...rest })}
        {hint && (
          <div id={`${id}-hint`} className="muted small">
            {hint}
          </div>
        )}
      </div>
    );
  };
}

export const TextField = labelled<Control<'input'>>((props) => <input autoComplete="off" {...props} />);

export const TextArea = labelled<Control<'textarea'>>((props) => <textarea rows={3} {...props} />);

/** Its children are `<option>` elements. */
export const Select = labelled<Control<'select'>>((props) => <select {...props} />);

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
