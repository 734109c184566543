/** Ends a message with what the person can tell the chat, to get a reply that works. */
export function withAdvice(message: string, say?: string): string {
  return say ? `${message} Say to the chat: “${say}”` : message;
}

export function adviceIn(message: string): string | undefined {
  return /^.* Say to the chat: “(.+)”$/s.exec(message)?.[1];
}
