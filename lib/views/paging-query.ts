import { z } from "zod";

export const offsetQuery = z.coerce.number().int().min(0).default(0);
export const limitQuery = (max: number, usual: number) => z.coerce.number().int().min(1).max(max).default(usual);
