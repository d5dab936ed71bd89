export { PythonPage as default } from "@/components/admin/python-page";
