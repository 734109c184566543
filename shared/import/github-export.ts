/** Without `--limit`, gh stops after this many issues and does not say so. */
export const GH_DEFAULT_LIMIT = 30;

export const GH_EXPORT = 'gh issue list --limit 10000 --json number,title,body,url,labels';
