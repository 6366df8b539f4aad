from .catalogue import Channel, Item
from .events import Event
from .jobs import Job
from .people import Follow, Lookalike, Profile
from .state import ModelVersion, State

__all__ = ["Channel", "Event", "Follow", "Item", "Job", "Lookalike", "ModelVersion", "Profile", "State"]
