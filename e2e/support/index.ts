export * from "./chat.ts";
export * from "./pages.ts";
export * from "./picture.ts";
export * from "./test.ts";
