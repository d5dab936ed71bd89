"use client";

import { usePathname } from "next/navigation";
import { useState } from "react";
import { Chat } from "./chat";

/**
 * Starts afresh at each change of conversation, except when a new chat has just been given its id. That changes the
 * address without a navigation, so that the reply goes on streaming; hence the id is read from the address.
 */
export function ChatRoute() {
  const routeId = /^\/c\/([^/]+)/.exec(usePathname())?.[1];
  const [shown, setShown] = useState({ key: 0, routeId, createdId: undefined as string | undefined });
  if (routeId !== shown.routeId) {
    const isSameChat = routeId !== undefined && routeId === shown.createdId;
    setShown({ key: isSameChat ? shown.key : shown.key + 1, routeId, createdId: undefined });
  }

  function onCreated(createdId: string) {
    setShown((current) => ({ ...current, createdId }));
    history.replaceState(null, "", `/c/${createdId}`);
  }

  return <Chat key={shown.key} conversationId={shown.routeId ?? shown.createdId} onCreated={onCreated} />;
}
