from django.apps.registry import Apps
from django.db import migrations

from accounts.text import unaccented


def link_entries(apps: Apps, _editor: object) -> None:
    """By the rule that matched them at each result: the browser, or else the name, in which Ñ was N."""
    Member = apps.get_model("clubs", "Member")
    for tournament in apps.get_model("tournaments", "Tournament").objects.exclude(club=None).defer("drawn"):
        members = list(Member.objects.filter(club=tournament.club_id, status="active"))
        by_player = {one.player_id: one for one in members if one.player_id}
        by_name = {unaccented(one.name): one for one in members} | {one.folded: one for one in members}
        entrants = list(tournament.entrants.order_by("pk"))
        browsers, entered = {one.player_id for one in entrants if not one.replaced}, set()
        for entrant in sorted(entrants, key=lambda one: one.player_id not in by_player):
            member = (
                by_player.get(entrant.player_id)
                or by_name.get(entrant.folded)
                or by_name.get(unaccented(entrant.name))
            )
            if member is None or (not entrant.replaced and member.pk in entered):
                continue
            entrant.member = member
            if not entrant.replaced:
                entered.add(member.pk)
                if entrant.player_id is None and member.player_id not in browsers:
                    entrant.player_id = member.player_id
            entrant.save(update_fields=["member", "player"])


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0006_entrant_member")]

    operations = [migrations.RunPython(link_entries, migrations.RunPython.noop)]
