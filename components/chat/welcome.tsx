import { Button } from "@/components/ui/button";
import { LogoMark } from "@/components/ui/logo";
import { useAccount } from "@/lib/client/use-api";
import { agentNameOf } from "@/lib/contract/agent-tool-name";
import { useChat } from "./chat-context";
import { ProjectLink } from "./chat-header";
import { NoModelNotice } from "./no-model-notice";
import { ToolIcon } from "./tool-icon";
import { useChatModel } from "./use-chat-model";
import { useTools } from "./use-tools";

export function Greeting({ projectId }: { projectId?: string }) {
  const account = useAccount();
  return (
    <div className="flex min-h-0 flex-1 flex-col items-center justify-end gap-2 overflow-hidden px-6 pb-7 text-center max-sm:justify-center">
      <LogoMark className="mb-2 size-11" />
      <p className="font-display text-[2rem] leading-tight tracking-tight sm:text-4xl">What are we working on?</p>
      {account?.artifactsEnabled !== false && (
        <p className="text-balance text-muted">
          Drop in documents, tables, images or engineering models, and ask about them.
        </p>
      )}
      {projectId && <ProjectLink projectId={projectId} />}
    </div>
  );
}

const starterNames = ["generate_image", "generate_document", "generate_chart", "generate_zip"];
const MAX_AGENT_STARTERS = 4;

/** Under the composer of an empty chat: a few commands and agents, and what to do when there is no model. */
export function Starters() {
  const { draft, openCommand } = useChat();
  const { models } = useChatModel();
  const tools = useTools();
  const starters = [
    ...tools.filter(({ name }) => starterNames.includes(name)),
    ...tools.filter(({ name }) => agentNameOf(name)).slice(0, MAX_AGENT_STARTERS),
  ];

  function start(name: string) {
    if (!agentNameOf(name)) return openCommand({ name });
    draft.setText(`@${agentNameOf(name)} `);
    draft.focus();
  }

  return (
    <div className="mx-auto w-full max-w-3xl px-3 sm:flex-[1.2] sm:px-6">
      <div className="flex flex-wrap justify-center gap-2 max-sm:hidden">
        {starters.map(({ name, title }) => (
          <Button
            key={name}
            className="rounded-full border-line bg-transparent font-normal text-[0.8125rem]"
            onClick={() => start(name)}
          >
            <ToolIcon name={name} className="text-accent" />
            {title}
          </Button>
        ))}
      </div>
      {models?.length === 0 && <NoModelNotice className="mb-3 sm:mt-6" />}
    </div>
  );
}
