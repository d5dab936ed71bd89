export { SettingsLayout as default } from "@/components/settings/settings-layout";
