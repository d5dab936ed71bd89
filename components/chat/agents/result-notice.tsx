import { Notice } from "@/components/ui/states";
import type { ToolCardProps } from "../extensions";

/** What a person should know of a result whatever the model says, such as that its file was not kept. */
export default function ResultNotice({ call }: ToolCardProps) {
  return <Notice tone="warning">{String(call.output?.notice)}</Notice>;
}
