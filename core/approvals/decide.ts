import { Failure } from '../../shared/contract/failure';
import type { Approval } from '../../shared/lock/approval';
import { printJson } from '../files/stored-file';
import type { FileChange } from '../files/transaction';
import { approvalFile, type Ledger } from '../gate/ledger';
import { damaged } from '../gate/record';
import type { Gate } from '../gate/state';
import { decisionFile, type DecisionBody } from '../gate/trust';
import type { Session } from '../session/session';
import { failureFrom, isTruthful } from './approvals';
import { signerFor, type Credentials, type Signer } from './signer';

type Content = Omit<DecisionBody, 'root' | 'sequence' | 'by' | 'at'>;

export function decisionChange(
  session: Session,
  { layout, trust }: Gate,
  sign: Signer,
  as: string | undefined,
  content: Content & Pick<DecisionBody, 'root'>,
): FileChange {
  const sequence = Math.max(0, ...trust.decisions.map((decision) => decision.sequence)) + 1;
  const decision = sign<DecisionBody>({ sequence, ...session.stamp(as), ...content });
  return { file: decisionFile(layout, decision), content: printJson(decision), expected: null };
}

/** The change that records an approver's decision. */
export async function decide(
  session: Session,
  gate: Gate,
  { as, passphrase }: Credentials,
  content: Content,
): Promise<FileChange> {
  if (!gate.trust.signed)
    throw new Failure('no-approvers', 'This workspace has no approver yet. Run “amigos key new” first.');
  const sign = await signerFor(session.host, gate.trust, passphrase);
  return decisionChange(session, gate, sign, as, { root: gate.trust.root ?? null, ...content });
}

/** The digests of approvals to vouch for. One whose hashes are not those of its text could hide anything. */
export function vouchable({ layout }: Gate, ledger: Ledger, approvals: Approval[]): string[] {
  const broken = ledger.problems.find(({ kind }) => kind === 'damaged');
  if (broken) throw failureFrom(broken);
  const forged = approvals.find((approval) => !isTruthful(approval));
  if (!forged) return approvals.map(({ digest }) => digest);
  const message = 'The hashes in this approval are not those of the text that it shows.';
  throw failureFrom({
    ...damaged(approvalFile(layout.specs, forged), message),
    fix: 'Delete it and its lock.',
  });
}
