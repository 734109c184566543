import { raiseBrief } from '../../core/briefs/raise-brief';
import { configFolder } from '../../core/config-folder';
import { UserSettings } from '../../core/workspace/user-settings';
import { Workspace } from '../../core/workspace/workspace';
import type { BriefRequestInput, Raised } from '../../shared/briefs/request';

/** Raises a brief without a session, which would bring the whole product into the script. */
export function raiseIn(root: string, request: BriefRequestInput): Promise<Raised> {
  const by = request.as?.trim() || new UserSettings(configFolder(process.env)).profile(root).name;
  return raiseBrief(new Workspace(root), request, { by, at: new Date().toISOString() });
}
