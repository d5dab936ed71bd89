export { ServiceList as default } from "@/components/connections/service-list";
