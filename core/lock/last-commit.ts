import { Failure } from '../../shared/contract/failure';
import type { Rewrite } from './feature-text';
import { findHome } from './gate/judge-features';
import { readLedger } from './gate/ledger';
import { Repository } from './gate/repository';
import { readSite, type Site } from './gate/site';

function siteAtHead(root: string): Site | null {
  const repository = Repository.around(root);
  const commit = repository?.commitOf('HEAD');
  try {
    return repository && commit ? readSite(repository.at(commit)) : null;
  } catch (error) {
    if (error instanceof Failure) return null;
    throw error;
  }
}

/** The last commit still has the comments of a file that is gone, and shows which pending tags were taken off. */
export function lastCommit(root: string): (story: string) => Rewrite['committed'] {
  let site: Site | null | undefined;
  return (story) => {
    if (site === undefined) site = siteAtHead(root);
    const locked = site && readLedger(site, story).locked;
    const found = site && locked && findHome(site, locked);
    return found ? { found, locked } : undefined;
  };
}
