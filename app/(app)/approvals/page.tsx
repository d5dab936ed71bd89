export { ApprovalInbox as default } from "@/components/delivery/actions/approval-inbox";

export const metadata = { title: "Approvals" };
