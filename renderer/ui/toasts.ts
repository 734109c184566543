import { create } from 'zustand';
import { describeFailure, failureOf } from '../../shared/contract/failure';

interface Toast {
  text: string;
  failed?: boolean;
  action?: { label: string; run: () => void };
}

const SHOWN_MS = 5000;

export const useToasts = create<Toast[]>(() => []);

export function dismissToast(shown: Toast): void {
  useToasts.setState((toasts) => toasts.filter((other) => other !== shown), true);
}

// News replaces news. A failure stays until it is dismissed.
function show(next: Toast): void {
  useToasts.setState(
    (toasts) => [...toasts.filter(({ failed, text }) => failed && text !== next.text).slice(-2), next],
    true,
  );
  if (!next.failed) setTimeout(() => dismissToast(next), SHOWN_MS);
}

export function toast(text: string, action?: Toast['action']): void {
  show({ text, action });
}

export function toastFailure(error: unknown): void {
  const failure = failureOf(error);
  if (failure.code !== 'cancelled') show({ text: describeFailure(failure), failed: true });
}
