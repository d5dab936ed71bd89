import { createContext, use } from "react";
import type { CitedPlace } from "@/lib/client/cited-place";

export const ShownPlace = createContext<CitedPlace | undefined>(undefined);

/** The place that the viewer was last taken to, for one that must draw or fetch something before it can be marked. */
export const useShownPlace = () => use(ShownPlace);
