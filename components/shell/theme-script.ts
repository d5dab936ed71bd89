export const THEME_KEY = "vitrine.theme";

/** Runs before the first paint, and again whenever the choice or the system's setting changes. */
export const themeScript = `{
  const system = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    const choice = localStorage.getItem("${THEME_KEY}");
    const dark = choice === "dark" || (choice !== "light" && system.matches);
    document.documentElement.dataset.theme = dark ? "dark" : "light";
  };
  apply();
  system.addEventListener("change", apply);
  addEventListener("storage", apply);
}`;
