export function plural(count: number, one: string, many = `${one}s`): string {
  // toLocaleString would load ICU, which costs a short command a twentieth of its time.
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ',')} ${count === 1 ? one : many}`;
}
