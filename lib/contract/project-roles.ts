export const projectRoles = ["owner", "editor", "viewer"] as const;
export type ProjectRole = (typeof projectRoles)[number];

export const isAtLeast = (role: ProjectRole, needed: ProjectRole) =>
  projectRoles.indexOf(role) <= projectRoles.indexOf(needed);

/** The least role for each action on a project's file. The file's owner may do all. */
export const roleNeededTo = { read: "viewer", write: "editor", share: "editor", delete: "owner" } as const;
export type ArtifactAction = keyof typeof roleNeededTo;
