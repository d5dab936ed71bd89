export { Ledger as default } from "@/components/delivery/ledger/ledger";

export const metadata = { title: "Deliveries" };
