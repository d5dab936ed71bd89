import { type ComponentType, createContext } from "react";

/** `complete` is false while the fence is still being streamed. */
export type FenceProps = { code: string; complete: boolean };

/** Fenced blocks that are drawn instead of shown as code, by language. The list is in shell/extensions.tsx. */
export const FencesContext = createContext(new Map<string, ComponentType<FenceProps>>());
