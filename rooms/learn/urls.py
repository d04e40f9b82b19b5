from django.urls import path

from games.runtime.worker_views import run_in_worker
from rooms.common import workers
from rooms.learn.screens.quizzes import DRILLS, POSITION_DRILLS
from rooms.learn.views import coach, practice, replays, retries, reviews, share_links

# Setting a quiero drill weighs several positions.
_DRILLS = {
    kind: run_in_worker(workers.long_work if kind == "quiero" else workers.pages)(practice.drill)
    for kind in DRILLS
}
_DECISION = "matches/<int:match_id>/hands/<int:number>/try/<int:event>/"
#: Pages for anyone, which get an address in each language and a place in the sitemap.
public = [
    path("drills/", practice.drills, name="drills"),
    *(path(f"drills/{kind}/", view, {"kind": kind}, name=f"drill-{kind}") for kind, view in _DRILLS.items()),
    *(
        path(f"drills/{topic}/", practice.position_drill, {"topic": topic}, name=f"drill-{topic}")
        for topic in POSITION_DRILLS
    ),
    path("odds/", practice.odds, name="odds"),
]
urlpatterns = [
    path("learn/", coach.lesson, name="lesson"),
    path("learn/play/", coach.after_lesson, name="after-lesson"),
    path("matches/<int:match_id>/", reviews.review, name="review"),
    path("matches/<int:match_id>/progress/", reviews.progress, name="review-progress"),
    path("matches/<int:match_id>/hands.jsonl", reviews.download, name="download-match"),
    path("matches/<int:match_id>/hint/", coach.hint, name="hint"),
    path("matches/<int:match_id>/hint/wake/", coach.wake, name="wake-coach"),
    path("matches/<int:match_id>/hands/<int:number>/", replays.replay, name="replay"),
    path(_DECISION, retries.retry, name="retry"),
    path(f"{_DECISION}answer/", retries.retry_answer, name="retry-answer"),
    path("mistakes/", retries.mistakes, name="mistakes"),
    path("mistakes/<int:mistake_id>/", retries.mistake, name="mistake"),
    path("mistakes/<int:mistake_id>/answer/", retries.mistake_answer, name="mistake-answer"),
    path("matches/<int:match_id>/links/<int:number>/", share_links.share, name="share"),
    path("matches/<int:match_id>/links/<int:number>/revoke/", share_links.revoke, name="revoke-share"),
    path("s/<slug:token>/", share_links.shared, name="shared"),
    path("s/<slug:token>/<int:number>/", share_links.shared, name="shared-hand"),
]
