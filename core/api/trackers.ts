import { trackersCommands } from '../../shared/api/trackers';
import { handle } from '../session/handle';
import {
  chooseConnection,
  connectionFrom,
  removeConnection,
  saveConnection,
  testConnection,
  trackerStatus,
} from '../trackers/settings';

export default handle(trackersCommands, {
  'trackers.list': (_input, { session }) => trackerStatus(session),
  'trackers.add': async (given, { session }) => {
    const connection = connectionFrom(session, given);
    await saveConnection(session, connection, given.token);
    return { name: connection.name };
  },
  'trackers.connect': async (given, { session, signal }) => {
    const connection = connectionFrom(session, given);
    const tested = await testConnection(session, connection, signal, given.token);
    await saveConnection(session, connection, given.token);
    return tested;
  },
  'trackers.remove': ({ tracker }, { session }) => removeConnection(session, tracker).then(() => null),
  'trackers.test': ({ tracker }, { session, signal }) =>
    testConnection(session, chooseConnection(session, tracker), signal),
  'trackers.pull': async (request, context) => (await import('../trackers/pull')).pull(request, context),
  'trackers.preview': async (request, { session, signal }) =>
    (await import('../trackers/write-back')).previewComment(session, request, signal),
  'trackers.post': async (request, { session, signal }) =>
    (await import('../trackers/write-back')).postComment(session, request, signal),
  'trackers.replies': async ({ brief }, { session, signal }) =>
    (await import('../trackers/replies')).readReplies(session, brief, signal),
});
