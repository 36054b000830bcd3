/** A span of time as an AGE column shows it: `90s`, `5m30s`, `3h`, `2d4h`. */
export function formatAge(milliseconds: number): string {
  const seconds = Math.trunc(milliseconds / 1000);
  if (!(seconds >= -1)) return "<invalid>";
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  const days = Math.floor(hours / 24);
  const years = Math.floor(days / 365);
  const rest = (count: number, unit: string): string => (count === 0 ? "" : `${count}${unit}`);
  if (minutes < 2) return `${Math.max(seconds, 0)}s`;
  if (hours < 3) return `${minutes}m${minutes < 10 ? rest(seconds % 60, "s") : ""}`;
  if (days < 2) return `${hours}h${hours < 8 ? rest(minutes % 60, "m") : ""}`;
  if (years < 2) return `${days}d${days < 8 ? rest(hours % 24, "h") : ""}`;
  return `${years}y${years < 8 ? rest(days % 365, "d") : ""}`;
}
