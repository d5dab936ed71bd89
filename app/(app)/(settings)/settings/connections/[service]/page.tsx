import { ServicePage } from "@/components/delivery/connections/service-page";

export default async function Page({ params }: { params: Promise<{ service: string }> }) {
  return <ServicePage service={(await params).service} />;
}
