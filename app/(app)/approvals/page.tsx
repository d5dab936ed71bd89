export { ApprovalInbox as default } from "@/components/actions/approval-inbox";
