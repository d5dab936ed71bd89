import type { ToolCardProps } from "@/components/chat/extensions";
import { Notice } from "@/components/ui/states";

/** What a person should know of a result whatever the model says, such as that its file was not kept. */
export default function ResultNotice({ call }: ToolCardProps) {
  return <Notice tone="warning">{String(call.output?.notice)}</Notice>;
}
