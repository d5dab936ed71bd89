export { ArtifactNotFound as default } from "@/components/artifacts/artifact-page";

export const metadata = { title: "File not found" };
