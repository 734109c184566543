export async function buildGate(): Promise<void> {
  return;
}
