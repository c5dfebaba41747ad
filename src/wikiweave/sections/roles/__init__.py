"""What each section title is for: references, notes, see also, external links or further reading.

contents    what a section holds and where it stands, read from the `pages` table
wording     how near a title is to a few typical titles of each role
model       the bundled trees, which weigh both
stage       the `roles` table
"""

from wikiweave.sections.roles.model import ROLES, Role, roles_from_titles
from wikiweave.sections.roles.stage import find_roles

__all__ = ["ROLES", "Role", "find_roles", "roles_from_titles"]
