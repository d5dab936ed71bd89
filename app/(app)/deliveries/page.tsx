export { Ledger as default } from "@/components/delivery/ledger/ledger";
