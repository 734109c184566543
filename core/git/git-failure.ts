import { Failure } from '../../shared/contract/failure';

type Cause = [pattern: RegExp, code: string, advice: string];

// The first that fits counts. Git ends nearly every failure to connect with the same line, so that one comes last.
const REMOTE_CAUSES: Cause[] = [
  [
    /\[remote rejected\]/,
    'refused',
    'The remote refused the push. If the branch is protected, use a new branch.',
  ],
  [/\[rejected\]/, 'behind', 'The remote has changes that you do not have yet. Pull first, then push.'],
  [
    /unable to access '.*': .*(certificate|SEC_E_UNTRUSTED_ROOT|SEC_E_WRONG_PRINCIPAL|CRYPT_E_)/i,
    'certificate',
    'Git could not verify the remote’s certificate. Show this to whoever looks after your computer or the server.',
  ],
  [
    /Host key verification failed/,
    'not-signed-in',
    'SSH does not know this server, or its key has changed. Connect once with your usual git program, and check the key there.',
  ],
  [
    /UNPROTECTED PRIVATE KEY FILE|Bad owner or permissions|Load key .*: (bad permissions|Permission denied)/,
    'not-signed-in',
    'SSH will not use one of its files on this computer, because of that file’s permissions.',
  ],
  [
    /Permission to .* denied|Repository not found|repository '.*' not found|not allowed to|access denied|read.only|(not|n't) have permission|error: 403/i,
    'not-signed-in',
    'Your account may not do this in the remote repository, or its address is wrong. Ask its owner for access.',
  ],
  [
    /Permission denied \(|Too many authentication failures/,
    'not-signed-in',
    'The remote did not let git in: it accepted none of your SSH keys. Add your key to your account there, or unlock it.',
  ],
  [
    /Authentication failed|could not read (Username|Password)|terminal prompts disabled|error: 401/,
    'not-signed-in',
    'The remote did not let git in. Sign in once with your usual git program, then try again.',
  ],
  [
    /Could not resolve (host|proxy)|(Failed to|Couldn't|unable to) connect|Connection (refused|reset)|timed out|Network is unreachable|No route to host/i,
    'unreachable',
    'The remote could not be reached. Check your connection, then try again.',
  ],
  [
    /does not appear to be a git repository/,
    'unreachable',
    'The remote could not be reached at its address.',
  ],
  [/unable to access|Could not read from remote/, 'unreachable', 'Git could not read from the remote.'],
];

const LOCAL_CAUSES: Cause[] = [
  [
    /Please tell me who you are|unable to auto-detect email|empty ident name|no email was given/,
    'no-identity',
    'Git does not know your name and email address yet. Set user.name and user.email in git, then try again.',
  ],
  [
    /index\.lock': File exists/,
    'busy',
    'Another git program is working in this repository. Try again when it has finished.',
  ],
];

/** Advice where the cause is a known one, and git's own words, without any password that an address holds. */
export function gitFailure(action: string, said: string): Failure {
  if (/would be overwritten by/.test(said)) {
    const files = [...said.matchAll(/^[ \t]+(\S.*)$/gm)].map(([, file]) => file).join(', ');
    return new Failure(
      'uncommitted',
      `Nothing was changed, because this work is not committed yet: ${files}.`,
    );
  }
  const words = said
    .replace(/(\w:\/\/)[^/\s]*@/g, '$1')
    .split(/\r?\n/)
    .filter((line) => line.trim() && !/^(hint:|Cloning into)/.test(line) && !line.includes('\r'))
    .join('\n');
  // A commit hook's output may read like trouble with a remote.
  const causes = ['fetch', 'push', 'clone'].includes(action) ? REMOTE_CAUSES : LOCAL_CAUSES;
  const [, code, advice] = causes.find(([pattern]) => pattern.test(said)) ?? [];
  return code
    ? new Failure(code, `${advice}\n\nGit said: ${words}`)
    : new Failure('git-failed', `Git could not ${action}${words ? `:\n${words}` : '.'}`);
}

/** A failure's message with other advice above git's words, for a caller that knows a better way forward. */
export function withAdvice(message: string, advice: string): string {
  return message.replace(/^.*/, () => advice);
}
