export { ModelsPage as default } from "@/components/admin/models/models-page";

export const metadata = { title: "Models" };
