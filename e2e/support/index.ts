export * from "./chat.ts";
export * from "./pages.ts";
export * from "./test.ts";
