export { ModelsPage as default } from "@/components/admin/models/models-page";
