import { lockCommands } from '../../shared/api/lock';
import { adopt } from '../approvals/adopt';
import { amend, discardAmendment } from '../approvals/amend';
import { approve } from '../approvals/approve';
import { bringBack } from '../approvals/bring-back';
import { exportStories, previewExport } from '../approvals/export';
import { adoptable } from '../approvals/find-suites';
import { lockSettings, saveLockSettings } from '../approvals/lock-settings';
import { approveSpacing, reviewSpacing } from '../approvals/respace';
import { restore } from '../approvals/restore';
import { retire } from '../approvals/retire';
import { historyOfStory, reviewStory } from '../approvals/review';
import { verify } from '../gate/verify';
import { handle } from '../session/handle';
import { keyHandlers } from './keys';

export default handle(lockCommands, {
  'lock.review': ({ story }, { session }) => reviewStory(session, story),
  'lock.history': ({ story }, { session }) => historyOfStory(session.workspace, story),
  'lock.approve': (request, { session }) => approve(session, request),
  'lock.reviewSpacing': ({ stories }, { session }) => reviewSpacing(session.workspace, stories),
  'lock.approveSpacing': (request, { session }) => approveSpacing(session, request),
  'lock.previewExport': ({ stories }, { session }) => previewExport(session.workspace, stories),
  'lock.export': ({ stories, ignoreLint }, { session }) =>
    exportStories(session.workspace, stories, ignoreLint),
  'lock.verify': (options, { session }) => verify(session.workspace.root, options),
  'lock.restore': ({ stories }, { session }) => restore(session.workspace, stories),
  'lock.bringBack': async ({ file }, { session }) => ({ files: await bringBack(session.workspace, file) }),
  'lock.amend': async ({ stories }, { session }) => ({ stories: await amend(session, stories) }),
  'lock.discardAmendment': ({ story }, { session }) => discardAmendment(session, story).then(() => null),
  'lock.retire': (request, { session }) => retire(session, request),
  'lock.adoptable': (_input, { session }) => adoptable(session.workspace),
  'lock.adopt': (request, { session }) => adopt(session, request),

  ...keyHandlers,

  'lock.settings': (_input, { session }) => lockSettings(session.workspace),
  'lock.saveSettings': (request, { session }) =>
    saveLockSettings(session, request).then(() => lockSettings(session.workspace)),
});
