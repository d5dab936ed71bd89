export { ServiceList as default } from "@/components/delivery/connections/service-list";
