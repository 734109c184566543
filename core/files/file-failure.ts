import { Failure } from '../../shared/contract/failure';

const CAUSES: Record<string, string> = {
  ENOENT: 'it does not exist',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the disk has no room for a file of this size',
  EACCES: 'permission was denied',
  EPERM: 'permission was denied',
  EROFS: 'the folder is read-only',
  EISDIR: 'it is a folder',
  ENOTDIR: 'a part of its path is not a folder',
  ELOOP: 'its links go round in a circle',
  EBUSY: 'another program is using it',
};

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

export function fileFailure(error: unknown, action: 'read' | 'write', file: string): Failure {
  if (error instanceof Failure) return error;
  const cause = CAUSES[errorCode(error) ?? ''] ?? (error as Error).message;
  return new Failure(`cannot-${action}`, `Could not ${action} this file: ${cause}.`, { file });
}
