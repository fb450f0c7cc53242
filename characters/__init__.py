"""A stored character: who may see it, its writer, drafts and the builder."""
