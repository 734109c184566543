import { create } from 'zustand';
import { failureOf } from '../../shared/contract/failure';
import { failureWords } from './failure-words';

interface Toast {
  text: string;
  /** In small print, such as the file that a failure is in. */
  detail?: string;
  failed?: boolean;
  /** It only turned down what was asked, so it is out of date once something else has worked. */
  refused?: boolean;
  /** It is about the whole workspace, and stays when the user goes elsewhere. */
  everywhere?: boolean;
  action?: { label: string; run: () => void };
}

const SHOWN_MS = 5000;

export const useToasts = create<Toast[]>(() => []);

export function dismissToasts(goes: (shown: Toast) => boolean): void {
  useToasts.setState((toasts) => toasts.filter((shown) => !goes(shown)), true);
}

export function dismissRefusals(): void {
  dismissToasts(({ refused }) => refused === true);
}

export function dismissToast(shown: Toast): void {
  dismissToasts((other) => other === shown);
}

// It never goes from under a hand that is about to press its button.
function dismissLater(shown: Toast): void {
  setTimeout(() => {
    const isHeld = document.querySelector('.toast-action:is(:hover, :focus)');
    if (isHeld && useToasts.getState().includes(shown)) dismissLater(shown);
    else dismissToast(shown);
  }, SHOWN_MS);
}

// News replaces news. A failure stays until it is dismissed, or the user leaves the place where it happened.
function show(next: Toast): void {
  useToasts.setState(
    (toasts) => [...toasts.filter(({ failed, text }) => failed && text !== next.text).slice(-2), next],
    true,
  );
  if (!next.failed) dismissLater(next);
}

export function toast(text: string, action?: Toast['action']): void {
  show({ text, action });
}

export function toastFailure(error: unknown): void {
  const failure = failureOf(error);
  if (failure.code === 'cancelled') return;
  show({ ...failureWords(failure), failed: true, refused: failure.code === 'invalid-input' });
}

export function toastWorkspaceFailure(text: string): void {
  show({ text, failed: true, everywhere: true });
}
