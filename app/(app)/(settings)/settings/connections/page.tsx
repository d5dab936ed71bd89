export { ServiceList as default } from "@/components/delivery/connections/service-list";

export const metadata = { title: "Connections" };
