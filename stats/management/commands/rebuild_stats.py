from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from rich.console import Console
from rich.progress import Progress

from games.jobs import runner
from games.jobs.models import Job
from stats import rebuild_job


class Command(BaseCommand):
    help = "Rebuild all statistics, streaks and achievements from stored play. The server may keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--afresh", action="store_true", help="start again, even if an earlier rebuild was cut short"
        )

    def handle(self, *args: Any, afresh: bool = False, **options: Any) -> None:
        if afresh:
            Job.objects.filter(key=rebuild_job.KEY).delete()
        job, console = rebuild_job.enqueue_rebuild(), Console(stderr=True)
        if job.total:
            self.stderr.write(
                f"Going on with an earlier rebuild, from {job.percent}%. --afresh starts again."
            )
        with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
            bar = progress.add_task("Rebuilding")
            runner.finish(job, lambda job: progress.update(bar, completed=job.percent))
        self.stdout.write(f"Rebuilt. Matches: {job.state['matches']}. Players: {job.state['players']}.")
        if unreadable := job.state["unreadable"]:
            raise CommandError(
                "These cannot be replayed, and keep their old results:\n" + "\n".join(unreadable)
            )
