export { AgentsPage as default } from "@/components/admin/agents/agents-page";

export const metadata = { title: "Agents" };
