export { Ledger as default } from "@/components/deliveries/ledger";
