export { ApiReferencePage as default } from "@/components/settings/api-reference/api-reference-page";

export const metadata = { title: "API reference" };
