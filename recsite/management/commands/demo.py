from django.core.management import call_command

from recommender.models import State
from recommender.services import demo

from . import serve


class Command(serve.Command):
    help = "Serve sample content with a simulated audience, from a home of its own."

    def prepare(self) -> None:
        if not State.objects.get().sample:
            self.say("Loading the sample content")
            demo.load()
        if State.objects.get().model is None:
            call_command("train", stdout=self.stderr._out)
