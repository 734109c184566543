import { useState } from 'react';
import { create } from 'zustand';
import { useApp } from './app-state';

// The version is part of the name, so that a later release never reads a shape that it does not know.
const PREFIX = 'kept-1\n';

// A browser's lasting storage would be open to whichever program has this port next.
const storage = 'amigos' in window ? localStorage : sessionStorage;

function stored(): Record<string, unknown> {
  const entries = Object.entries<string>(storage).filter(([name]) => name.startsWith(PREFIX));
  return Object.fromEntries(entries.map(([name, json]) => [name, JSON.parse(json)]));
}

const useStore = create<Record<string, unknown>>(stored);

const nameOf = (key: string): string => `${PREFIX}${useApp.getState().state?.workspace?.root}\n${key}`;

function put(name: string, value: unknown): void {
  useStore.setState({ [name]: value });
  try {
    if (value === undefined) storage.removeItem(name);
    else storage.setItem(name, JSON.stringify(value));
  } catch {
    // Too long to store: it lasts as long as the page, and an older text must not come back in its place.
    storage.removeItem(name);
  }
}

export function keptValue<Value>(key: string): Value | undefined {
  return useStore.getState()[nameOf(key)] as Value | undefined;
}

export function keep(key: string, value: unknown): void {
  put(nameOf(key), value);
}

export function discardKept(key: string): void {
  put(nameOf(key), undefined);
}

/** Whether something unsent is kept under this key, so that a form can open by itself. */
export function useIsKept(key: string): boolean {
  return useStore((all) => all[nameOf(key)] !== undefined);
}

/** The same for every key that starts so. */
export function useIsAnyKept(start: string): boolean {
  const prefix = nameOf(start);
  return useStore((all) =>
    Object.keys(all).some((name) => name.startsWith(prefix) && all[name] !== undefined),
  );
}

/** Whether it was there before this component was. */
export function useWasKept(key: string): boolean {
  const isKept = useIsKept(key);
  const [was, setWas] = useState(isKept);
  if (was && !isKept) setWas(false);
  return was;
}

/** Everything that is kept under a key that starts in one of these ways. */
export function useAllKept<Value>(...starts: string[]): [key: string, value: Value][] {
  return Object.entries(useStore()).flatMap(([name, value]) =>
    value !== undefined && starts.some((start) => name.startsWith(nameOf(start)))
      ? [[name.slice(nameOf('').length), value as Value]]
      : [],
  );
}

const isSame = (one: unknown, other: unknown): boolean => JSON.stringify(one) === JSON.stringify(other);

type Kept<Value> = [value: Value, set: (value: Value) => void, discard: () => void];

/**
 * State for what the user types. It outlives Escape, another tab and a reload, in this workspace only.
 * Discard it once it is saved, or when the user cancels. The value must be plain JSON.
 */
export function useKept<Value>(key: string, initial: Value): Kept<Value> {
  const name = nameOf(key);
  const kept = useStore((all) => all[name]) as Value | undefined;
  return [
    kept ?? initial,
    (value) => put(name, isSame(value, initial) ? undefined : value),
    () => put(name, undefined),
  ];
}

export function useKeptText(key: string, initial = ''): Kept<string> {
  return useKept(key, initial);
}

export interface KeptForm {
  key: string;
  /** In place of `useState`. A field that the user has not changed follows `initial`. */
  field: <Value>(name: string, initial: Value) => [Value, (value: Value) => void];
  /** For a save that went through, and for Cancel: discards what was typed, and closes. */
  finish: () => void;
}

/** Several fields that are kept together. Never use it for a key or a passphrase. */
export function useKeptForm(key: string, onClose?: () => void): KeptForm {
  const [typed, setTyped, discard] = useKept<Record<string, unknown>>(key, {});
  return {
    key,
    field: <Value>(name: string, initial: Value) => [
      (typed[name] as Value | undefined) ?? initial,
      (value) => setTyped({ ...keptValue<object>(key), [name]: isSame(value, initial) ? undefined : value }),
    ],
    finish() {
      discard();
      onClose?.();
    },
  };
}

/** A form's field for an address. One that holds a password is shown, but not kept. */
export function useAddressField(form: KeptForm, initial: string): [string, (address: string) => void] {
  const [kept, setKept] = form.field('address', initial);
  const [secret, setSecret] = useState<string>();
  const set = (address: string): void => {
    const isSecret = /\/\/[^/]*@/.test(address);
    setSecret(isSecret ? address : undefined);
    setKept(isSecret ? initial : address);
  };
  return [secret ?? kept, set];
}
