export const PATCH_ENDINGS = ['.patch', '.diff'];

export function isPatchName(name: string): boolean {
  return PATCH_ENDINGS.some((ending) => name.toLowerCase().endsWith(ending));
}
