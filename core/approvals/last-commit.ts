import { Failure } from '../../shared/contract/failure';
import { findHome } from '../gate/judge-features';
import { readLayout, type Layout } from '../gate/layout';
import { readLedger } from '../gate/ledger';
import { Repository } from '../gate/repository';
import type { Rewrite } from './feature-text';

function siteAtHead(root: string): Layout | null {
  const repository = Repository.around(root);
  const commit = repository?.commitOf('HEAD');
  try {
    return repository && commit ? readLayout(repository.at(commit)) : null;
  } catch (error) {
    if (error instanceof Failure) return null;
    throw error;
  }
}

/** The last commit still has the comments of a file that is gone, and shows which pending tags were taken off. */
export function lastCommit(root: string): (story: string) => Rewrite['committed'] {
  let layout: Layout | null | undefined;
  return (story) => {
    if (layout === undefined) layout = siteAtHead(root);
    const locked = layout && readLedger(layout, story).locked;
    const found = layout && locked && findHome(layout, locked);
    return found ? { found, locked } : undefined;
  };
}
