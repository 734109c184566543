import { z } from 'zod';
import type { NewTracker } from '../../shared/api/trackers';
import { Failure } from '../../shared/contract/failure';
import {
  connectionSchema,
  readAddress,
  SERVICES,
  tokenVariable,
  type Connection,
} from '../../shared/trackers/connection';
import type { Tested, Trackers, TrackerStatus } from '../../shared/trackers/views';
import type { Session } from '../session/session';
import type { Access } from './channel';
import type { Tracker } from './tracker';

const SECTION = 'trackers';
const settingsSchema = z.object({ connections: z.array(connectionSchema).default([]) });

export function connectionsOf(session: Session): Connection[] {
  return session.user.section(SECTION, settingsSchema).connections;
}

// A token is filed under its address, so changing the address never sends it to another.
const secretName = ({ address }: Connection): string => `tracker-token ${address.toLowerCase()}`;

async function tokenOf(
  { host }: Session,
  connection: Connection,
): Promise<{ token?: string; source: TrackerStatus['token'] }> {
  const stored = await host.secrets.get(secretName(connection));
  if (stored) return { token: stored, source: 'stored' };
  const token = host.env[tokenVariable(connection)]?.trim();
  return token ? { token, source: 'environment' } : { source: 'none' };
}

function refuseOddToken(token: string, what: string): void {
  if (/[^!-~]/.test(token))
    throw new Failure('invalid-input', `${what} holds a space or a character that no token has.`);
}

export function howToConnect({ host }: Session): string {
  return host.kind === 'cli'
    ? 'Connect it with “amigos tracker add”.'
    : 'Connect it in Settings, under Trackers.';
}

/** The one with this name, or else the only one. */
export function chooseConnection(session: Session, name?: string): Connection {
  const all = connectionsOf(session);
  const chosen = name ? all.find((each) => each.name === name) : all.length === 1 && all[0];
  if (chosen) return chosen;
  if (all.length === 0) throw new Failure('no-tracker', `You have no tracker yet. ${howToConnect(session)}`);
  const cause = name ? `No tracker is called “${name}”.` : 'Say which tracker to ask, with --tracker.';
  throw new Failure('no-tracker', `${cause} You have: ${all.map((each) => each.name).join(', ')}.`);
}

/** A new connection, or the one at that address with its changes. */
export function connectionFrom(session: Session, given: NewTracker): Connection {
  const { service, token } = given;
  const address = readAddress(service, given.address);
  const all = connectionsOf(session);
  const known = all.find((each) => each.address.toLowerCase() === address.toLowerCase());
  const isTaken = (name: string): boolean => all.some((each) => each !== known && each.name === name);
  const { product } = SERVICES[service];
  let free: string = product;
  for (let count = 2; isTaken(free); count++) free = `${product}-${count}`;
  const name = given.name ?? known?.name ?? free;
  if (isTaken(name)) throw new Failure('invalid-input', `Another tracker is called “${name}” already.`);
  const email = service === 'jira-cloud' ? (given.email ?? known?.email) : undefined;
  if (service === 'jira-cloud' && !email?.includes('@'))
    throw new Failure('invalid-input', 'Jira Cloud needs the email address of the token’s account.');
  if (token) refuseOddToken(token, 'This token');
  return { name, service, address, email };
}

export async function saveConnection(
  session: Session,
  connection: Connection,
  token?: string,
): Promise<void> {
  if (token) await session.host.secrets.set(secretName(connection), token);
  const all = connectionsOf(session);
  const at = all.findIndex((each) => secretName(each) === secretName(connection));
  all[at < 0 ? all.length : at] = connection;
  session.user.saveSection(SECTION, { connections: all });
}

export async function removeConnection(session: Session, name: string): Promise<void> {
  await session.host.secrets.set(secretName(chooseConnection(session, name)), undefined);
  const connections = connectionsOf(session).filter((each) => each.name !== name);
  session.user.saveSection(SECTION, { connections });
}

export async function trackerStatus(session: Session): Promise<Trackers> {
  const trackers: TrackerStatus[] = [];
  for (const connection of connectionsOf(session)) {
    const { source } = await tokenOf(session, connection);
    trackers.push({ ...connection, token: source, variable: tokenVariable(connection) });
  }
  return { trackers, protection: await session.host.secrets.protection() };
}

// Each library is loaded when its tracker is first asked.
const CLIENTS = {
  jira: async () => (await import('./jira')).openJira,
  azure: async () => (await import('./azure')).openAzure,
  github: async () => (await import('./github')).openGitHub,
};

export async function openTracker(
  session: Session,
  connection: Connection,
  { token: given, ...options }: Pick<Access, 'signal' | 'onWait'> & { token?: string },
): Promise<Tracker> {
  const token = given ?? (await tokenOf(session, connection)).token;
  const variable = tokenVariable(connection);
  const where = session.host.kind === 'cli' ? `Set ${variable} to` : 'In Settings, under Trackers, enter';
  if (!token) throw new Failure('no-token', `There is no token for ${connection.address}. ${where} one.`);
  refuseOddToken(token, variable);
  const open = await CLIENTS[SERVICES[connection.service].product]();
  const renewal = given ? 'Check what you entered, or make a new one.' : `${where} a new one.`;
  return open(connection, { token, renewal, fetch: session.host.fetch, ...options });
}

export async function testConnection(
  session: Session,
  connection: Connection,
  signal: AbortSignal,
  token?: string,
): Promise<Tested> {
  const tracker = await openTracker(session, connection, { signal, token });
  const account = await tracker.account();
  await tracker.check();
  return { name: connection.name, account: account.name };
}
