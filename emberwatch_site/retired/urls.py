"""The namespaces of two released URL tables."""

CAMPAIGNS = "campaigns"
SPELLS = "spells"
