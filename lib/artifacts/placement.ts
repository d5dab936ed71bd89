/**
 * The one module that sets a file's project, conversation, owner, pin and expiry. A document is a file with all its
 * versions. Whatever is done, in any order, these hold (test/files/rules-model.test.ts):
 *
 * - Only someone who may delete a file can make it go sooner, or take it out of a project.
 * - Only a project's editors and owners add to it, and someone who has left it reads nobody else's work there.
 * - A document lies in one project, or with one person.
 * - While any version of a document is pinned, its newest is.
 *
 * Call the functions that change something inside a transaction.
 */
export { isSibling, keepNewestPinned, lockDocuments, sibling, versionsOf } from "./placement/document";
export { handOverFiles, reclaimVersions } from "./placement/hand-over";
export { changeKeeping, requireValidKeeping } from "./placement/keeping";
export {
  attachFiles,
  leaveConversation,
  moveDocument,
  moveWithConversation,
  placeRestoredFile,
  releaseProjectFiles,
} from "./placement/moving";
export { type NewFile, type Placement, placeNewFile, requirePlacement } from "./placement/new-file";
export { applyPolicy, previewPolicy } from "./placement/policy";
