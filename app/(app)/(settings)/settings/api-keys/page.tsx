export { ApiKeysPage as default } from "@/components/settings/api-keys/api-keys-page";

export const metadata = { title: "API keys" };
