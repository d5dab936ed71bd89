/** Where an authorisation server sends a person back to. It is the redirect URI that admins register. */
export const MCP_SIGN_IN_PAGE = "/settings/mcp-sign-ins";
