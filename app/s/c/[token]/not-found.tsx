export { DeadLink as default } from "@/components/artifacts/sharing/shared-file";

export const metadata = { title: "Link not available" };
