import type { ReactNode } from 'react';
import type { FailureData } from '../../shared/contract/failure';
import { FailureNotice } from '../ui/notice';
import { inAppWords } from './app-words';

export function GateFailure({ failure }: { failure?: FailureData }): ReactNode {
  return <FailureNotice failure={failure && { ...failure, message: inAppWords(failure.message) }} />;
}
