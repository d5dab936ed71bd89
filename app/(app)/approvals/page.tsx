export { ApprovalInbox as default } from "@/components/delivery/actions/approval-inbox";
