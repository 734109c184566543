/** The button that does what a command does. The more exact command stands first. */
const BUTTONS: [command: RegExp, button: string][] = [
  [/^restore\b/, '“Restore the approved text”'],
  [/^amend\b/, '“Review as an amendment”'],
  [/^approve --spacing\b/, '“Approve the new spacing”'],
  [/^approve\b/, '“Approve”'],
  [/^export\b/, '“Export”'],
  [/^retire\b/, '“Retire”'],
  [/^lock\b/, '“Lock existing files”'],
  [/^key sign\b/, '“Sign”'],
  [/^key settle\b/, '“Settle” on the Locks screen'],
  [/^install-hooks$/, '“Update hooks”'],
  [/^key move\b/, '“Sign a move” under Approvers'],
  [/^key end\b/, '“End this workspace” under Approvers'],
  [/^key new\b/, '“Make my key”'],
  [/^key remove\b/, '“Remove” under Approvers'],
  [/^tracker add$/, '“Settings → Trackers”'],
  [/^brief new\b/, 'a brief on the story’s Briefs tab'],
  [/^key$/, 'the list of approvers'],
];

/**
 * Core words its advice for the command line. This names the app's buttons in place of the commands.
 * What takes git is for a developer, unless `canBringBack` says that the button for it is at hand.
 */
export function inAppWords(text: string, canBringBack = false): string {
  return text
    .replace(/\b([Bb])ring ([a-z ]+) back from git/g, (_whole, initial: string, what: string) => {
      const [use, ask] = initial === 'B' ? ['Use', 'Have'] : ['use', 'have'];
      return canBringBack ? `${use} “Bring it back”` : `${ask} a developer bring ${what} back from git`;
    })
    .replace(/, or with “amigos [^”]*”| \(see “amigos [^”]*”\)/g, '')
    .replace(/ ?“amigos (?:status|table|brief list)\b[^”]*” (?:lists|shows) [^.]*\./g, '')
    .replace(/, (?:or use|with) --[a-z-]+(?=\.)/g, '')
    .replace(/ \(--[a-z-]+ [A-Z]+\)/g, '')
    .replace(
      /(?:\b([Rr]un)(s?) )?“amigos ([^”]*)”/g,
      (whole, run?: string, ending?: string, command = '') => {
        const button = BUTTONS.find(([pattern]) => pattern.test(String(command)))?.[1];
        if (!button) return whole;
        return run ? `${run === 'Run' ? 'Use' : 'use'}${ending} ${button}` : button;
      },
    );
}
