/** Each program also names the ones that it descends from, so the first match counts. */
const BROWSERS = {
  Edg: "Edge",
  OPR: "Opera",
  Firefox: "Firefox",
  FxiOS: "Firefox",
  CriOS: "Chrome",
  Chrome: "Chrome",
  Safari: "Safari",
};
const SYSTEMS = {
  iPhone: "iPhone",
  iPad: "iPad",
  Android: "Android",
  CrOS: "ChromeOS",
  Windows: "Windows",
  Macintosh: "macOS",
  Linux: "Linux",
};

/** "Firefox on Windows", from a User-Agent header. */
export function describeBrowser(userAgent: string): string {
  const [browser, system] = [BROWSERS, SYSTEMS].map(
    (names) => Object.entries(names).find(([token]) => userAgent.includes(token))?.[1],
  );
  return [browser ?? "Unknown browser", system].filter(Boolean).join(" on ");
}
