const SECRET_FILE =
  /(^|\/)(\.env(\.[^/]*)?|[^/]*\.env|\.(npmrc|pypirc|netrc|pgpass|htpasswd|git-credentials)|id_(rsa|dsa|ecdsa|ed25519)[^/]*|[^/]*\.(pem|key|p12|pfx|jks|keystore|kdbx|ppk|tfvars|tfstate)|([^/]*[._-])?(secrets?|credentials?)([._-][^/]*)?\.(json|ya?ml|toml|ini|txt|xml|csv|properties|enc)|passwords?\.(txt|csv|xlsx)|secrets?|credentials)$|(^|\/)\.(ssh|aws|gnupg|kube|secrets)\//i;
const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY/;
const SECRET_NAME = String.raw`(?:password|passwd|secret|token|(?:api|access|private|secret)[_-]?key)`;
const SECRET_LINES = [
  /\b(?:A[KS]IA[0-9A-Z]{16}|gh[pousr]_\w{30}|github_pat_\w{30}|glpat-[\w-]{20}|xox[abprs]-[\w-]{10}|AIza[\w-]{35}|npm_\w{36})/,
  /\b(?:sk-[\w-]{20}|[sr]k_live_\w{16}|whsec_\w{20}|eyJ[\w-]{10,200}\.eyJ[\w-]{10})/,
  /:\/\/[^\s:/@]{1,100}:[^\s/@$<{]{3,200}@/,
  new RegExp(String.raw`${SECRET_NAME}["']?\s{0,9}(?::=|=>|[:=])\s{0,9}["'][^"'\s$<{]{8,200}["']`, 'i'),
  // Without quotation marks, only a digit tells a value from a variable's name.
  new RegExp(String.raw`${SECRET_NAME} ?[:=] ?(?=[^\s\d]{0,200}\d)[^\s"'$<{(.;,]{8,200}\s*$`, 'i'),
];

export const WITHHELD = '[This line is withheld: it looks like a secret.]';

export function isSecretFile(file: string): boolean {
  return SECRET_FILE.test(file);
}

export function holdsPrivateKey(text: string): boolean {
  return PRIVATE_KEY.test(text);
}

/** The same lines, so that their numbers hold, less those with an evident password or token. */
export function withoutSecrets(text: string): string {
  return text
    .split('\n')
    .map((line) => (SECRET_LINES.some((pattern) => pattern.test(line)) ? WITHHELD : line))
    .join('\n');
}
