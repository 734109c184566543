import type { Vouched } from '../../shared/api/keys';
import { Failure } from '../../shared/contract/failure';
import type { KeyRing } from '../../shared/lock/views';
import type { FileChange } from '../files/transaction';
import { readLedger, readLedgers } from '../gate/ledger';
import { shortId } from '../gate/record';
import { fingerprintOf, isPublicKey } from '../gate/signature';
import { changedSettings, type Gate } from '../gate/state';
import { workspaceGate } from '../gate/workspace-gate';
import type { Session } from '../session/session';
import { decide, decisionChange, vouchable } from './decide';
import { storiesMeant } from './export';
import { ownKey, signerWith, signingOf, type Credentials } from './signer';
import { hasKeyring, makeKey, unlockKey, type UnlockedKey } from './signing-key';

export async function keyRing({ workspace, host }: Session): Promise<KeyRing> {
  const { trust } = workspaceGate(workspace);
  const key = await ownKey(host, trust);
  return {
    approvers: [...trust.approvers].map(([publicKey, approver]) => ({
      id: fingerprintOf(publicKey),
      publicKey,
      ...approver,
      mine: publicKey === key?.publicKey,
    })),
    mine: key
      ? {
          id: fingerprintOf(key.publicKey),
          publicKey: key.publicKey,
          protection: key.sealed ? 'passphrase' : 'keyring',
          approver: trust.approvers.has(key.publicKey),
        }
      : null,
    newKeyProtection: (await hasKeyring(host)) ? 'keyring' : 'passphrase',
    signing: await signingOf(host, trust),
  };
}

/** Begins a list of approvers, which takes over the approvals and the settings that count so far. */
async function beginList(
  session: Session,
  gate: Gate,
  as: string | undefined,
  getKey: () => Promise<UnlockedKey>,
): Promise<FileChange> {
  const { layout, trust } = gate;
  const vouches = [...readLedgers(layout, trust.root ? trust : undefined).values()].flatMap((ledger) =>
    vouchable(
      gate,
      ledger,
      [...ledger.approvals.values()].filter((approval) => !ledger.unsigned.includes(approval)),
    ),
  );
  const key = await getKey();
  return decisionChange(session, gate, signerWith(key), as, {
    root: null,
    replaces: trust.roots,
    adds: { name: session.stamp(as).by, publicKey: key.publicKey },
    settings: trust.settings ?? layout.stated,
    vouches,
  });
}

export async function createKey(session: Session, { as, passphrase }: Credentials): Promise<void> {
  const { workspace, host } = session;
  await workspace.transact(async () => {
    const gate = workspaceGate(workspace);
    const own = await ownKey(host, gate.trust);
    const getKey = (): Promise<UnlockedKey> =>
      own ? unlockKey(host, own, passphrase) : makeKey(host, passphrase);
    if (!gate.trust.signed) return [await beginList(session, gate, as, getKey)];
    if (!own) await getKey();
    return [];
  });
}

export async function resetKeys(session: Session, { as, passphrase }: Credentials): Promise<void> {
  const { workspace, host } = session;
  await workspace.transact(async () => [
    await beginList(session, workspaceGate(workspace), as, () => makeKey(host, passphrase)),
  ]);
}

export async function addApprover(
  session: Session,
  { name, publicKey, ...credentials }: Credentials & { name: string; publicKey: string },
): Promise<{ listedAs: string | null }> {
  if (!isPublicKey(publicKey))
    throw new Failure(
      'invalid-input',
      'That is no public key. One starts with “ed25519:”, and “amigos key” shows yours.',
    );
  let listedAs: string | null = null;
  await session.workspace.transact(async () => {
    const gate = workspaceGate(session.workspace);
    // It is signed in any case, so that a wrong passphrase or a stranger's request never looks like a success.
    const change = await decide(session, gate, credentials, { adds: { name, publicKey } });
    listedAs = gate.trust.approvers.get(publicKey)?.name ?? null;
    return listedAs === null ? [change] : [];
  });
  return { listedAs };
}

export async function removeApprover(
  session: Session,
  { approver, ...credentials }: Credentials & { approver: string },
): Promise<void> {
  await session.workspace.transact(async () => {
    const gate = workspaceGate(session.workspace);
    const { approvers } = gate.trust;
    const matches = [...approvers].filter(([key, { name }]) =>
      [key, fingerprintOf(key), name].includes(approver),
    );
    const removes = matches[0]?.[0];
    if (!removes) throw new Failure('not-found', `No approver has the name or fingerprint “${approver}”.`);
    if (matches.length > 1)
      throw new Failure('ambiguous', `“${approver}” has several keys. Give a fingerprint.`);
    if (approvers.size === 1)
      throw new Failure('last-approver', 'This is the only approver. Add another first.');
    const vouches = [...readLedgers(gate.layout, gate.trust).values()].flatMap(({ approvals, unsigned }) =>
      [...approvals.values()]
        .filter((one) => one.signature?.key === removes && !unsigned.includes(one))
        .map(({ digest }) => digest),
    );
    return [await decide(session, gate, credentials, { removes, vouches })];
  });
}

function overtakenRecord({ trust }: Gate, id: string): string {
  const decision = [...trust.overtaken.values()].find(({ digest }) => shortId(digest) === id);
  if (!decision)
    throw new Failure('not-found', `No record “${id}” of a removed approver waits for a signature.`);
  if (trust.approvers.size === 1 && trust.approvers.has(decision.removes ?? ''))
    throw new Failure('last-approver', 'This record removes the only approver. Add another first.');
  return decision.digest;
}

/** Signs only what is named, so that nothing slips in beside it. */
export async function vouch(
  session: Session,
  {
    stories,
    settings,
    record,
    ...credentials
  }: Credentials & { stories: string[]; settings: boolean; record?: string },
): Promise<Vouched> {
  const { workspace } = session;
  const signed: Vouched = { approvals: 0, settings: false, ...(record && { record }) };
  await workspace.transact(async () => {
    const gate = workspaceGate(workspace);
    const { layout, trust } = gate;
    const ledgers = (stories.length > 0 ? storiesMeant(workspace, layout, stories) : []).map((story) =>
      readLedger(layout, story, trust),
    );
    const vouches = ledgers.flatMap((ledger) => vouchable(gate, ledger, ledger.unsigned));
    signed.approvals = vouches.length;
    if (record) vouches.push(overtakenRecord(gate, record));
    signed.settings = settings && changedSettings(trust.settings ?? layout.stated, layout.stated).length > 0;
    if (trust.signed && vouches.length === 0 && !signed.settings) return [];
    return [
      await decide(session, gate, credentials, {
        vouches,
        ...(signed.settings && { settings: layout.stated }),
      }),
    ];
  });
  return signed;
}
