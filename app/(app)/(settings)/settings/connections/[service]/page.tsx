import { notFound } from "next/navigation";
import { ServicePage } from "@/components/delivery/connections/service-page";
import { channelServices } from "@/lib/contract/channel";

export default async function Page({ params }: { params: Promise<{ service: string }> }) {
  const named = (await params).service;
  const service = channelServices.find((candidate) => candidate === named) ?? notFound();
  return <ServicePage service={service} />;
}
