export const THEME_KEY = "vitrine.theme";

/** Applies the theme now, and whenever the choice or the system's setting changes. It must use nothing from outside. */
export function followTheme(key: string) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    const choice = localStorage.getItem(key);
    const dark = choice === "dark" || (choice !== "light" && system.matches);
    document.documentElement.dataset.theme = dark ? "dark" : "light";
  };
  apply();
  system.addEventListener("change", apply);
  addEventListener("storage", apply);
}

/** Runs before the first paint. */
export const themeScript = `(${followTheme})("${THEME_KEY}")`;
