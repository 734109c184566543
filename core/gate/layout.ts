import path from 'node:path';
import { Failure } from '../../shared/contract/failure';
import { isFeatureName } from '../../shared/gherkin/feature-name';
import { DEFAULT_GATE_SETTINGS, settingsFault, type GateSettings } from '../../shared/lock/settings';
import { decodeText } from '../../shared/text/decode-text';
import { DEFAULT_SPECS, POINTER_FILE, SETTINGS_FILE } from '../workspace/locate';
import { isSkipped, joinPath, type Tree } from './tree';

/** The settings that an approver signs, as the file states them. */
export interface StatedSettings {
  features: string;
  gate: Partial<GateSettings>;
}

/** A workspace as the gate sees it. */
export interface Layout {
  tree: Tree;
  specs: string;
  settingsFile: string;
  features: string;
  gate: GateSettings;
  stated: StatedSettings;
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The line at which JSON.parse gave up, where it says. */
export function faultLine(text: string, error: unknown): number {
  const marker = /^<{7}/m.exec(text)?.index;
  const offset = marker ?? Number(/position (\d+)/.exec(String(error))?.[1] ?? 0);
  return text.slice(0, offset).split('\n').length;
}

function readSettings(tree: Tree, file: string): Record<string, unknown> {
  const bytes = tree.read(file);
  if (!bytes) return {};
  const { text } = decodeText(bytes);
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (error) {
    throw new Failure('invalid-file', 'This is not valid JSON.', { file, line: faultLine(text, error) });
  }
  if (!isObject(data)) throw new Failure('invalid-file', 'This must be a JSON object.', { file, line: 1 });
  if (Number(data.format) > 1) {
    const message = `This file is in format ${String(data.format)}, and this version reads up to 1. Update Three Amigos.`;
    throw new Failure('newer-format', message, { file, line: 1 });
  }
  return data;
}

export function staysInside(file: string): boolean {
  return !path.win32.isAbsolute(file) && !file.split(/[\\/]/).includes('..');
}

function folderSetting(value: unknown, name: string, file: string): string {
  const folder = typeof value === 'string' && value && path.posix.normalize(value.replaceAll('\\', '/'));
  if (folder && staysInside(folder)) return folder.replace(/\/$/, '');
  throw new Failure('invalid-file', `${name} must name a folder inside the workspace.`, { file });
}

/** The stated gate settings over the defaults, always in one order. */
export function resolveGate(stated: Partial<GateSettings>): GateSettings {
  return { ...DEFAULT_GATE_SETTINGS, ...stated, paths: { ...DEFAULT_GATE_SETTINGS.paths, ...stated.paths } };
}

export function specsFolder(tree: Tree): string {
  return folderSetting(readSettings(tree, POINTER_FILE).specs ?? DEFAULT_SPECS, 'specs', POINTER_FILE);
}

export function readLayout(tree: Tree): Layout {
  const specs = specsFolder(tree);
  const file = joinPath(specs, SETTINGS_FILE);
  const settings = readSettings(tree, file);
  const features = folderSetting(settings.features ?? 'features', 'features', file);
  const stated = settings.gate ?? {};
  if (!isObject(stated)) throw new Failure('invalid-file', 'gate must be an object.', { file });
  const gate = resolveGate(stated);
  const fault = settingsFault(gate);
  if (fault) throw new Failure('invalid-file', `gate.${fault}`, { file });
  return { tree, specs, settingsFile: file, features, gate, stated: { features, gate: stated } };
}

export function locksFolder(specs: string): string {
  return joinPath(specs, 'locks');
}

export function approversFolder(specs: string): string {
  return joinPath(specs, 'approvers');
}

export function isWithin(folder: string, file: string): boolean {
  return folder === '.' || file === folder || file.startsWith(`${folder}/`);
}

/** Whether a runner that is pointed at the features folder finds this file. */
export function isFeaturePath({ features }: Layout, file: string): boolean {
  if (!isFeatureName(file) || !isWithin(features, file)) return false;
  return !path.posix.relative(features, file).split('/').some(isSkipped);
}
