from django.urls import include, path, re_path

from rooms.clubs.views import (
    home,
    join,
    members,
    personal_links,
    ranking,
    results,
    settings,
    table_invitation,
)

_in_a_club = [
    path("", home.club, name="club"),
    path("news/", home.news, name="club-news"),
    path("join/", join.join, name="join-club"),
    path("withdraw/", join.withdraw, name="withdraw-club-claim"),
    path("leave/", members.leave, name="leave-club"),
    path("tables/", home.open_table, name="open-club-table"),
    re_path(r"^tables/(?P<room>[A-Z0-9]{6})/$", home.go_to_table, name="club-table"),
    path("ranking/", ranking.people, name="club-ranking"),
    path("ranking.csv", ranking.ranking_csv, name="club-ranking-csv"),
    path("pairs/", ranking.pairs, name="club-pairs"),
    path("seasons/", ranking.seasons, name="club-seasons"),
    path("seasons/new/", settings.start_season, name="start-club-season"),
    path("results/", results.index, name="club-results"),
    path("results.csv", ranking.results_csv, name="club-results-csv"),
    path("results/new/", results.add, name="add-club-result"),
    path("results/<id:result_id>/", results.edit, name="club-result"),
    path("results/<id:result_id>/void/", results.void, name="void-club-result"),
    path("members/", members.index, name="club-members"),
    path("members/<id:member_id>/", members.member, name="club-member"),
    path("members/<id:member_id>/admin/", members.set_admin, name="set-club-admin"),
    path("members/<id:member_id>/remove/", members.remove, name="remove-club-member"),
    path("members/<id:member_id>/let-back/", members.let_back, name="let-club-member-back"),
    path("members/<id:member_id>/claim/", members.claim, name="claim-club-member"),
    path("members/<id:member_id>/link/", personal_links.make, name="make-member-link"),
    path("members/second-admin/", members.second_admin, name="second-club-admin"),
    path("news/read/", members.mark_read, name="read-club-news"),
    path("claims/<id:claim_id>/", members.answer, name="answer-club-claim"),
    path("claims/<id:claim_id>/approve/", members.approve_as_member, name="approve-club-claim"),
    path("settings/", settings.index, name="club-settings"),
    path("settings/terms/", settings.terms, name="club-terms"),
    path("settings/link/", settings.replace_link, name="replace-club-link"),
    path("settings/close/", settings.close, name="close-club"),
]

urlpatterns = [
    path("clubs/", join.index, name="clubs"),
    path("r/<str:code>/club/", table_invitation.invitation, name="club-at-table"),
    re_path(r"^link/member/(?P<secret>[0-9a-f]{1,64})/$", personal_links.use, name="member-link"),
    re_path(r"^c/(?P<code>[A-Za-z0-9]{6})/", include(_in_a_club)),
]
