"""The pages and jobs that export, merge and delete a player. `accounts.registry` has each app's part."""

from accounts.registry import Part, Stage
from mus_site.personal_data.match_export import export_matches
from mus_site.personal_data.shutout import earlier_merges

PART = Part(export=export_matches, merge={Stage.GROUPS: earlier_merges}, erase={Stage.GROUPS: earlier_merges})
