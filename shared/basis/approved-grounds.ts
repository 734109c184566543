import type { Ground, Item } from '../story/item';

const inDraft = ({ basis = [] }: Item): Ground[] => basis.filter(({ on }) => on === 'draft');

/** An approval holds no basis, so an item keeps its own when it first moves on with the draft. */
export function rememberDraftGrounds(item: Item, was: Item, approval: string): void {
  if (was.state !== 'accepted' || item.approvedOn?.approval === approval) return;
  const basis = inDraft(was);
  if (JSON.stringify(basis) !== JSON.stringify(inDraft(item))) item.approvedOn = { approval, basis };
}

/** An item that has its approved words again is stale if the draft has moved on. */
export function restoreDraftGrounds(item: Item, approval: string): void {
  if (item.approvedOn?.approval !== approval) return;
  const others = (item.basis ?? []).filter(({ on }) => on !== 'draft');
  Object.assign(item, { basis: [...item.approvedOn.basis, ...others], approvedOn: undefined });
}
