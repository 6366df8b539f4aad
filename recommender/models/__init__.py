from .catalogue import Channel, Item
from .events import Event
from .exposure import Enrolment, Impression
from .intake import Feed, FeedEntry, Upload
from .jobs import Job
from .people import Follow, Lookalike, Profile
from .state import ModelVersion, State
from .steering import Experiment, Rule

__all__ = [
    "Channel",
    "Enrolment",
    "Event",
    "Experiment",
    "Feed",
    "FeedEntry",
    "Follow",
    "Impression",
    "Item",
    "Job",
    "Lookalike",
    "ModelVersion",
    "Profile",
    "Rule",
    "State",
    "Upload",
]
