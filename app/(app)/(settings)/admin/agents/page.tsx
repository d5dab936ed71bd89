export { AgentsPage as default } from "@/components/admin/agents/agents-page";
